apiVersion: 1
providers:
  - name: Hitstop
    type: file
    options:
      path: /etc/grafana/provisioning/dashboards
