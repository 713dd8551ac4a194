name: ${DSH_STACK:-dsh-dev}
include:
  - ../../compose.vllm.yml
