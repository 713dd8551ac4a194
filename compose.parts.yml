# What the other Compose files share. It starts nothing by itself.
services:
  base:
    environment:
      HTTP_PROXY:
      HTTPS_PROXY:
      ALL_PROXY:
      http_proxy:
      https_proxy:
      all_proxy:
      NO_PROXY: &direct localhost,127.0.0.1,vllm,host.docker.internal,${NO_PROXY:-${no_proxy:-}}
      no_proxy: *direct
    extra_hosts:
      - host.docker.internal:host-gateway
    # Under SELinux a container cannot read a mounted folder. The other way out would relabel your files.
    security_opt: ["label=disable"]

  model:
    extends: base
    environment:
      HF_TOKEN:
      HF_ENDPOINT:
    ports:
      - 127.0.0.1:${VLLM_PORT:-8080}:8080
    volumes:
      # A folder, because "down --volumes" deletes every volume that a file names.
      # Compose 2.29.0 crashes on the short form with a variable.
      - type: bind
        source: ${MODEL_DIR:-~/.${DSH_STACK:-dsh-dev}-models}
        target: /root/.cache/huggingface
        bind:
          create_host_path: true
    healthcheck:
      test: [CMD, curl, --fail, --silent, http://127.0.0.1:8080/health]
      interval: 5s
      timeout: 5s
      retries: 12
      # The first start downloads the weights.
      start_period: 60m

  dsh:
    extends: base
    init: true
    environment:
      DSH_DEV_CHECKOUT: ${PLUGIN_DIR:-}
      LLM_BASE_URL:
      LLM_MODEL:
      SYSTEMONE_MODEL:
      LLM_CONTEXT_WINDOW:
      LLM_MAX_TOKENS:
      LOCAL_API_KEY:
      npm_config_registry:

  agent:
    extends: dsh
    image: dsh-dev-web
    build:
      context: .
      dockerfile: dev/install/Dockerfile
      target: dsh-web
    environment:
      # Not for dsh-test: its tapes must not depend on the size of this machine's GPU.
      VLLM_MAX_MODEL_LEN:
      QWEN_TOKEN_PLAN_API_KEY:
      TINYFISH_API_KEY:
    volumes:
      - type: bind
        source: ${PLUGIN_DIR:-./examples/hello}
        target: /plugin
        read_only: true
        bind:
          create_host_path: false
      - workspace:/workspace
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  agent-in-folder:
    extends: agent
    volumes:
      - type: bind
        source: ${WORKSPACE_DIR:-.}
        target: /workspace
        bind:
          # Docker would make a missing one as root.
          create_host_path: false
