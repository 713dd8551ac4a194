name: ${DSH_STACK:-dsh-dev}
include:
  - ../../compose.yml
