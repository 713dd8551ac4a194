# The Web UI with your plugin, a browser test runner and the model server. See dev/install/README.md.
name: ${DSH_STACK:-dsh-dev}

include:
  - compose.vllm.yml

x-settings: &settings
  LLM_BASE_URL:
  LLM_MODEL:
  SYSTEMONE_MODEL:
  LLM_CONTEXT_WINDOW:
  LLM_MAX_TOKENS:
  LOCAL_API_KEY:

services:
  dsh-web:
    image: dsh-dev-web
    build:
      context: .
      dockerfile: dev/install/Dockerfile
      target: dsh-web
    init: true
    environment:
      <<: *settings
      DSH_PORT: ${DSH_PORT:-3080}
      # Not for dsh-test: its tapes must not depend on the size of this machine's GPU.
      VLLM_MAX_MODEL_LEN:
      QWEN_TOKEN_PLAN_API_KEY:
      TINYFISH_API_KEY:
    ports:
      - 127.0.0.1:${DSH_PORT:-3080}:3080
    volumes:
      - &plugin
        type: bind
        source: ${PLUGIN_DIR:-./examples/hello}
        target: /plugin
        read_only: true
        bind:
          create_host_path: false
      - web-data:/data
      - ${WORKSPACE_DIR:-workspace}:/workspace
      - runner-keys:/runner-keys:ro
    networks:
      default:
        # Several stacks share the network, so the plain service name may be another stack's.
        aliases: ["web.${COMPOSE_PROJECT_NAME}"]
    extra_hosts: &docker-host
      - host.docker.internal:host-gateway
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      test:
        - CMD
        - node
        - -e
        - "fetch('http://127.0.0.1:3080/.dsh-dev/health').then(async (r) => { console.log(await r.text()); process.exit(r.ok ? 0 : 1) }, () => process.exit(1))"
      interval: 3s
      timeout: 10s
      start_period: 5m

  dsh-test:
    image: dsh-dev-test
    build:
      context: .
      dockerfile: dev/install/Dockerfile
      target: dsh-test
    init: true
    environment:
      <<: *settings
      DSH_WEB_HOST: web.${COMPOSE_PROJECT_NAME}
      E2E_MODEL:
      CI:
    volumes:
      - <<: *plugin
        read_only: false
      - runner-keys:/runner-keys
    extra_hosts: *docker-host
    shm_size: 1gb
    healthcheck:
      test: [CMD, test, -f, /home/tester/dsh-web-url]
      interval: 3s
      start_period: 5m

volumes:
  web-data:
  workspace:
  runner-keys:
