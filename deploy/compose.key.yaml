# Takes the server's key from server.key in this folder, so that invites outlive the state volume:
#
#   docker compose -f compose.yaml -f compose.key.yaml up -d
services:
  server:
    environment:
      HITSTOP_KEY_FILE: /run/secrets/key
    secrets: [key]

secrets:
  key:
    # Mounted as it is, so user 65532 must own it.
    file: server.key
