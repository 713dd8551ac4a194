#!/usr/bin/env bash
# With no argument: the linter, the type checker and the deterministic suite with its coverage gate.
# --quick runs a subset, --containers the tests that need Docker, and --outside those of the installed package.
# --prepare only gets what they need. Anything else goes to vitest, to run a few tests.
set -euo pipefail
root=$(CDPATH='' cd -- "$(dirname "$0")/.." && pwd -P)
# shellcheck source=scripts/lib/setup.sh
. "$root/scripts/lib/setup.sh"
# shellcheck source=scripts/lib/test-tools.sh
. "$root/scripts/lib/test-tools.sh"
use_test_tools
cd "$root"

case ${1:-} in
  '') exec npm test ;;
  --prepare) ;;
  --quick) exec npx vitest run tests/unit tests/rules host/modes host/tape-command ;;
  --containers | --outside) exec npx vitest run --config "tests/${1#--}/vitest.config.ts" "${@:2}" ;;
  *) exec npx vitest run "$@" ;;
esac
