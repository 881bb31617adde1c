groups:
  - name: hitstop
    rules:
      - alert: HitstopDown
        expr: up{job="hitstop"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: The server does not answer.

      - alert: HitstopStalled
        expr: hitstop_healthy == 0
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: A thread is stuck, and its rooms with it. Restart the server.

      - alert: HitstopOverloaded
        expr: rate(hitstop_tick_overruns_total[2m]) / rate(hitstop_ticks_total[2m]) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of ticks are late. Add cores or lower max_players.

      - alert: HitstopRoomFailed
        expr: increase(hitstop_rooms_failed_total[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: A room panicked and its run was lost. The log has the cause.

      - alert: HitstopNearlyFull
        expr: (hitstop_players + hitstop_held_seats + hitstop_spectators) / hitstop_max_players > 0.9
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 90% of the seats are taken.

      - alert: HitstopLosingPackets
        # The median of several players, since one bad link is not the server's doing.
        expr: hitstop_snapshot_loss_ratio{stat="median"} > 0.05 and ignoring (stat) hitstop_players >= 4
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Half of the players lose over 5% of their snapshots. Check the server's uplink.
