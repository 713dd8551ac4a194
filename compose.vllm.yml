# The model server. It stands alone, and compose.yml includes it. Both name the same project, so
# there is one server whichever of them starts it.
name: ${DSH_STACK:-dsh-dev}

services:
  vllm:
    image: ${VLLM_IMAGE:-vllm/vllm-openai:v0.34.0}
    command:
      - ${VLLM_MODEL_ID:-Qwen/Qwen3-4B-AWQ}
      - --served-model-name
      - ${LLM_MODEL:-qwen3-4b-instruct}
      - ${SYSTEMONE_MODEL:-qwen3-4b-systemone}
      - --host=0.0.0.0
      - --port=8080
      - --max-model-len=${VLLM_MAX_MODEL_LEN:-32768}
      - --gpu-memory-utilization=${VLLM_GPU_MEM:-0.90}
      - --tensor-parallel-size=${VLLM_TP_SIZE:-1}
      - --enable-auto-tool-choice
      - --tool-call-parser=hermes
      - --reasoning-parser=qwen3
    # The VLLM_* variables above stay out of the container: vLLM has a VLLM_PORT of its own.
    environment:
      HF_TOKEN:
      CUDA_VISIBLE_DEVICES:
      CUDA_DEVICE_ORDER: PCI_BUS_ID
      VLLM_NO_USAGE_STATS: "1"
    ports:
      - 127.0.0.1:${VLLM_PORT:-8080}:8080
    volumes:
      - model-weights:/root/.cache/huggingface
      - compile-cache:/root/.cache/vllm
    shm_size: 8gb
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu]
    healthcheck:
      test: [CMD, curl, --fail, --silent, http://127.0.0.1:8080/health]
      interval: 5s
      timeout: 5s
      retries: 12
      # The first start downloads the weights and compiles.
      start_period: 60m

networks:
  default:
    name: ${DSH_STACK:-dsh-dev}

volumes:
  model-weights:
  compile-cache:
