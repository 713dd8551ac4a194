# DSH as a service. See dev/install/sdk-gateway/CONNECTOR.md.
#   GATEWAY_TOKEN=$(openssl rand -hex 16) docker compose -f compose.sdk.yml up -d
name: ${DSH_STACK:-dsh-dev}-sdk

services:
  dsh-gateway:
    image: dsh-dev-web
    build:
      context: .
      dockerfile: dev/install/Dockerfile
      target: dsh-web
    command: [gateway]
    init: true
    restart: unless-stopped
    environment:
      # The gateway refuses to start without it. Compose does not, so that "down" and "logs" need none.
      GATEWAY_TOKEN:
      GATEWAY_IDLE_MS:
      GATEWAY_MAX_CONNECTIONS:
      GATEWAY_POOL:
      GATEWAY_PING_MS:
      LLM_BASE_URL:
      LLM_MODEL:
      SYSTEMONE_MODEL:
      LLM_CONTEXT_WINDOW:
      LLM_MAX_TOKENS:
      VLLM_MAX_MODEL_LEN:
      LOCAL_API_KEY:
      QWEN_TOKEN_PLAN_API_KEY:
      TINYFISH_API_KEY:
    ports:
      - 127.0.0.1:${GATEWAY_PORT:-8765}:8765
    volumes:
      - type: bind
        source: ${PLUGIN_DIR:-./examples/hello}
        target: /plugin
        read_only: true
        bind:
          create_host_path: false
      - gateway-data:/data
      - ${WORKSPACE_DIR:-workspace}:/workspace
    extra_hosts:
      - host.docker.internal:host-gateway
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      test:
        - CMD
        - node
        - -e
        - "fetch('http://127.0.0.1:8765/healthz').then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"
      interval: 3s
      timeout: 10s
      start_period: 5m

networks:
  default:
    name: ${DSH_STACK:-dsh-dev}

volumes:
  gateway-data:
  workspace:
