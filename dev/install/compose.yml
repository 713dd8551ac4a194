name: dsh-dev
include:
  - ../../compose.yml
