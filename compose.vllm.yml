# The model server for an NVIDIA GPU. It stands alone, and compose.yml includes it.
name: ${DSH_STACK:-dsh-dev}

services:
  vllm:
    extends:
      file: compose.parts.yml
      service: model
    image: ${VLLM_IMAGE:-vllm/vllm-openai:v0.34.0}
    command:
      - ${VLLM_MODEL_ID:-Qwen/Qwen3-4B-AWQ}
      - --served-model-name
      - ${LLM_MODEL:-qwen3-4b-instruct}
      - ${SYSTEMONE_MODEL:-qwen3-4b-systemone}
      - --host=0.0.0.0
      - --port=8080
      # auto is the most that fits the card.
      - --max-model-len=${VLLM_MAX_MODEL_LEN:-auto}
      - --gpu-memory-utilization=${VLLM_GPU_MEM:-0.85}
      - --tensor-parallel-size=${VLLM_TP_SIZE:-1}
      - --enable-auto-tool-choice
      - --tool-call-parser=hermes
      - --reasoning-parser=qwen3
    # The VLLM_* variables above stay out of the container: vLLM has a VLLM_PORT of its own.
    environment:
      CUDA_VISIBLE_DEVICES:
      CUDA_DEVICE_ORDER: PCI_BUS_ID
      VLLM_NO_USAGE_STATS: "1"
    volumes:
      - compile-cache:/root/.cache/vllm
    shm_size: 8gb
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu]

networks:
  default:
    name: ${DSH_STACK:-dsh-dev}

volumes:
  compile-cache:
