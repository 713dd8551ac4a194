name: ${COMPOSE_PROJECT_NAME:-${DSH_STACK:-dsh-dev}${PLUGIN_DIR:+-}${PLUGIN_DIR:-}}
include:
  - ../../compose.yml
