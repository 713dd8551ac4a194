#!/usr/bin/env bash
# An installed package is built already, and has no scripts/dsh-dev.
root=$(dirname "$0")/../..
[ -e "$root/scripts/dsh-dev" ] || exec node "$root/bin/dsh-dev" uninstall "$@"
exec "$root/scripts/dsh-dev" uninstall "$@"
