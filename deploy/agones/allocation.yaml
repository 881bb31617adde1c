# Finds a server for one squad, and answers with its invite:
#
#   kubectl create -f allocation.yaml -o jsonpath='{.status.metadata.annotations.agones\.dev/sdk-invite}'
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    # One that is in use and has room for a whole squad...
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: hitstop
      matchExpressions:
        - { key: hitstop/retiring, operator: DoesNotExist }
      counters:
        players:
          minAvailable: 8
    # ...or else an empty one.
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: hitstop
