name: ${COMPOSE_PROJECT_NAME:-${DSH_STACK:-dsh-dev}-sdk${PLUGIN_DIR:+-}${PLUGIN_DIR:-}}
include:
  - ../../compose.sdk.yml
