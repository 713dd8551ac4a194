# The model server for a machine with no NVIDIA GPU: llama.cpp, under the same host and model names.
# Use it alone, or after compose.yml to replace vLLM there.
name: ${DSH_STACK:-dsh-dev}

services:
  vllm:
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
    environment:
      HF_TOKEN:
    ports:
      - 127.0.0.1:${VLLM_PORT:-8080}:8080
    volumes:
      - model-weights:/root/.cache/huggingface
    deploy: !reset null
    healthcheck:
      test: [CMD, curl, --fail, --silent, http://127.0.0.1:8080/health]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 60m

networks:
  default:
    name: ${DSH_STACK:-dsh-dev}

volumes:
  model-weights:
