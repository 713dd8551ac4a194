# DSH as a service. See dev/install/sdk-gateway/CONNECTOR.md. compose.yml explains the name.
name: ${COMPOSE_PROJECT_NAME:-${DSH_STACK:-dsh-dev}-sdk${PLUGIN_DIR:+-}${PLUGIN_DIR:-}}

services:
  dsh-gateway:
    extends:
      file: compose.parts.yml
      service: agent${WORKSPACE_DIR:+-in-folder}
    # Docker gives the token to the first process and to each health check. Runtimes cannot look into these two.
    init: false
    entrypoint: [/opt/opaque/tini, --, dsh-dev, container]
    command: [gateway]
    restart: unless-stopped
    environment:
      # The gateway refuses to start without it. Compose does not, so that "down" and "logs" need none.
      GATEWAY_TOKEN:
      GATEWAY_TOKEN_SHA256:
      GATEWAY_IDLE_MS:
      GATEWAY_MAX_CONNECTIONS:
      GATEWAY_POOL:
      GATEWAY_PING_MS:
    ports:
      - 127.0.0.1:${GATEWAY_PORT:-8765}:8765
    volumes:
      - gateway-data:/data
    healthcheck:
      test:
        - CMD
        - /opt/opaque/env
        - --unset=GATEWAY_TOKEN
        - node
        - -e
        - "http.get('http://127.0.0.1:8765/healthz', (r) => process.exit(r.statusCode === 200 ? 0 : 1)).on('error', () => process.exit(1))"
      interval: 3s
      timeout: 10s
      start_period: 5m

networks:
  default:
    name: ${DSH_STACK:-dsh-dev}

volumes:
  gateway-data:
  workspace:
