#!/usr/bin/env bash
exec "$(dirname "$0")/../../scripts/dsh-dev" uninstall "$@"
