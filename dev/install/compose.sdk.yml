name: ${DSH_STACK:-dsh-dev}-sdk
include:
  - ../../compose.sdk.yml
