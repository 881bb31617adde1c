apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: hitstop
spec:
  # The autoscaler sets `replicas`; naming it here would reset it on each apply.
  scheduling: Packed
  strategy:
    type: RollingUpdate
  # An upgrade never deletes an allocated server. With this label it gets no more allocations, and drains.
  allocationOverflow:
    labels:
      hitstop/retiring: "true"
  template:
    metadata:
      annotations:
        # How long an allocated server waits with nobody on it before it shuts down.
        hitstop/idle-seconds: "60"
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 32
      # Lets a node upgrade evict the pod, which then drains, but not the cluster autoscaler.
      eviction:
        safe: OnUpgrade
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9777"
        spec:
          terminationGracePeriodSeconds: 1260
          # A Service named hitstop would otherwise set variables that look like settings.
          enableServiceLinks: false
          securityContext:
            fsGroup: 65532
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: server
              image: registry.example.org/hitstop-server:0.1.0
              args: [--agones]
              env:
                - { name: HITSTOP_MAX_PLAYERS, value: "32" }
                - { name: HITSTOP_THREADS, value: "1" }
                - { name: HITSTOP_METRICS, value: "0.0.0.0:9777" }
                - { name: HITSTOP_LOG_FORMAT, value: json }
                - { name: HITSTOP_KEY_FILE, value: /run/secrets/hitstop/server.key }
              # No CPU limit, since throttling makes ticks late.
              resources:
                requests: { cpu: "1", memory: 256Mi }
                limits: { memory: 512Mi }
              lifecycle:
                preStop:
                  exec:
                    command: [hitstop-server, ctl, drain, --deadline, 20m, --wait]
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - { name: state, mountPath: /state }
                - { name: key, mountPath: /run/secrets/hitstop, readOnly: true }
          volumes:
            - name: state
              emptyDir: {}
            - name: key
              secret:
                secretName: hitstop-key
                # 0440, for the group above.
                defaultMode: 288
