# In this folder:
#
#   echo HITSTOP_PUBLIC_ADDRESS=play.example.org > .env     any other HITSTOP_ setting goes there too
#   docker compose up -d --build                            add --profile grafana for the dashboard
name: hitstop

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

services:
  server:
    <<: *confined
    image: hitstop-server
    pull_policy: build
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    read_only: true
    env_file:
      - path: .env
        required: false
    environment:
      HITSTOP_PUBLIC_ADDRESS: ${HITSTOP_PUBLIC_ADDRESS:?put the address that players reach this machine at in deploy/.env}
      # Not published: only this project's own network reaches it.
      HITSTOP_METRICS: 0.0.0.0:9777
    ports:
      - 7777:7777/udp
    volumes:
      - state:/state
    # Drains for up to 20 minutes. An empty server stops at once.
    stop_signal: SIGUSR1
    stop_grace_period: 21m

  prometheus:
    <<: *confined
    profiles: [prometheus, grafana]
    image: docker.io/prom/prometheus:v3.5.0
    read_only: true
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus

  grafana:
    <<: *confined
    profiles: [grafana]
    image: docker.io/grafana/grafana:12.1.0
    depends_on: [prometheus]
    # No account exists, so there is no password to guess. Whoever reaches the port may look.
    environment:
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/hitstop.json
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - ./monitoring/grafana:/etc/grafana/provisioning:ro

volumes:
  state:
  prometheus:
