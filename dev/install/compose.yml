name: ${DSH_STACK:-dsh-dev}${PLUGIN_DIR:+-}${PLUGIN_DIR:-}
include:
  - ../../compose.yml
