name: dsh-dev
include:
  - ../../compose.vllm.yml
