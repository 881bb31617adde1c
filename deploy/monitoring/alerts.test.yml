# promtool test rules alerts.test.yml
rule_files: [alerts.yml]

tests:
  - name: each alert fires for the ailing server, and none for the one just inside the limits
    interval: 30s
    input_series:
      - { series: 'up{job="hitstop", instance="ill"}', values: 0x30 }
      - { series: 'up{job="hitstop", instance="well"}', values: 1x30 }
      - { series: 'hitstop_healthy{instance="ill"}', values: 0x30 }
      - { series: 'hitstop_healthy{instance="well"}', values: 1x30 }
      - { series: 'hitstop_ticks_total{instance="ill"}', values: 0+1800x30 }
      - { series: 'hitstop_ticks_total{instance="well"}', values: 0+1800x30 }
      - { series: 'hitstop_tick_overruns_total{instance="ill"}', values: 0+100x30 }
      - { series: 'hitstop_tick_overruns_total{instance="well"}', values: 0+80x30 }
      - { series: 'hitstop_rooms_failed_total{instance="ill"}', values: 0x20 1x10 }
      - { series: 'hitstop_rooms_failed_total{instance="well"}', values: 3x30 }
      - { series: 'hitstop_players{instance="ill"}', values: 8x30 }
      - { series: 'hitstop_players{instance="well"}', values: 3x30 }
      - { series: 'hitstop_held_seats{instance="ill"}', values: 1x30 }
      - { series: 'hitstop_held_seats{instance="well"}', values: 3x30 }
      - { series: 'hitstop_spectators{instance="ill"}', values: 1x30 }
      - { series: 'hitstop_spectators{instance="well"}', values: 3x30 }
      - { series: 'hitstop_max_players{instance="ill"}', values: 10x30 }
      - { series: 'hitstop_max_players{instance="well"}', values: 10x30 }
      - { series: 'hitstop_snapshot_loss_ratio{instance="ill", stat="median"}', values: 0.06x30 }
      - { series: 'hitstop_snapshot_loss_ratio{instance="well", stat="median"}', values: 0.5x30 }
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 14m
        exp_samples:
          - { labels: '{alertname="HitstopDown", instance="ill"}', value: 1 }
          - { labels: '{alertname="HitstopStalled", instance="ill"}', value: 1 }
          - { labels: '{alertname="HitstopOverloaded", instance="ill"}', value: 1 }
          - { labels: '{alertname="HitstopRoomFailed", instance="ill"}', value: 1 }
          - { labels: '{alertname="HitstopNearlyFull", instance="ill"}', value: 1 }
          - { labels: '{alertname="HitstopLosingPackets", instance="ill"}', value: 1 }
