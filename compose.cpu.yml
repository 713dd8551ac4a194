# The model server for a machine with no NVIDIA GPU: llama.cpp, under the same host and model names.
# Use it alone, or set MODEL_SERVER=cpu for compose.yml, which explains the name.
name: ${COMPOSE_PROJECT_NAME:-${DSH_STACK:-dsh-dev}${PLUGIN_DIR:+-}${PLUGIN_DIR:-}}

services:
  vllm:
    extends:
      file: compose.parts.yml
      service: model
    image: ${LLAMA_IMAGE:-ghcr.io/ggml-org/llama.cpp:server-b11960}
    command:
      - --hf-repo
      - ${LLAMA_MODEL_ID:-Qwen/Qwen3-4B-GGUF:Q4_K_M}
      - --alias
      - ${LLM_MODEL:-qwen3-4b-instruct},${SYSTEMONE_MODEL:-qwen3-4b-systemone}
      - --host
      - 0.0.0.0
      - --port
      - "8080"
      - --ctx-size
      - ${VLLM_MAX_MODEL_LEN:-32768}
      - --jinja
      - --timeout
      - "7200"
      # Its own default keeps 8 GiB of old prompts.
      - --cache-ram
      - ${LLAMA_CACHE_RAM:-1024}
    deploy: !reset null
    # As in compose.parts.yml. After "-f compose.yml" each entry would be there twice, which older Compose refuses.
    extra_hosts: !override ["host.docker.internal:host-gateway"]
    security_opt: !override ["label=disable"]

networks:
  default:
    name: ${DSH_STACK:-dsh-dev}
