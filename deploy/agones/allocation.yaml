# Finds a server for one squad, and answers with its invite:
#
#   kubectl create -f allocation.yaml -o jsonpath='{.status.metadata.annotations.agones\.dev/sdk-invite}'
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  # The server then makes up a room for the next squad, and sets this back when its invite shows.
  metadata:
    labels:
      agones.dev/sdk-invite-is-fresh: "false"
  selectors:
    # One that is in use and has room for a whole squad...
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: hitstop
        agones.dev/sdk-invite-is-fresh: "true"
      matchExpressions:
        - { key: hitstop/retiring, operator: DoesNotExist }
      counters:
        players:
          minAvailable: 8
    # ...or else an empty one.
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: hitstop
