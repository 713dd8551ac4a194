# shellcheck shell=bash disable=SC2154
# Sourced with $root set: gets Node, then the dependencies and the build if they are missing or stale.

# shellcheck source=scripts/lib/node.sh
. "$root/scripts/lib/node.sh"

installed=$root/node_modules/.dsh-dev-lock.json
built=$root/dist/.built

needs_install() { ! cmp -s "$root/package-lock.json" "$installed"; }
needs_build() {
  [ ! -f "$built" ] || [ -n "$(find "$root/src" "$root"/plugins/*/src "$root/tsdown.config.ts" "$installed" -newer "$built" -print -quit)" ]
}

set_up() (
  cd "$root" || exit
  lock=$root/.setup.lock
  # A link is made in one step, and this one names its owner.
  until ln -s "$$" "$lock" 2>/dev/null; do
    [ -w "$root" ] || lacks "$root is not writable, and needs its dependencies or a build." "Clone it where you can write."
    owner=$(readlink "$lock") || continue
    if kill -0 "$owner" 2>/dev/null; then sleep 0.2; else rm -f "$lock"; fi
  done
  trap 'rm -f "$lock"' EXIT
  trap 'exit 130' INT TERM HUP
  if needs_install; then
    echo "Installing dsh-dev's dependencies" >&2
    npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error >&2 ||
      lacks "npm could not install dsh-dev's dependencies." "Check the network, then try again."
    cp package-lock.json "$installed"
  fi
  if needs_build; then
    npm run --silent build >&2 || lacks "dsh-dev itself did not build." "Correct the error above."
    touch "$built"
  fi
)

use_node
if needs_install || needs_build; then set_up; fi
