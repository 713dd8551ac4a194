# shellcheck shell=bash disable=SC2154
# Defines use_test_tools, which finds the programs that the tests run, and gets those that are missing into the cache.
# It needs no root. Sourced after setup.sh. Runs under macOS's bash 3.2.

ACTIONLINT_VERSION=1.7.12
tools=${XDG_CACHE_HOME:-$HOME/.cache}/dsh-dev-tests/tools

# get_tool NAME INSTALLER: INSTALLER fills a new folder, so that it has bin/NAME. The link to that folder comes last, so
# no caller sees half of one.
get_tool() (
  echo "Getting $1 into $tools (once)" >&2
  mkdir -p "$tools"
  folder=$(mktemp -d "$tools/$1-XXXXXX")
  trap 'rm -rf "$folder"' EXIT
  trap 'exit 130' INT TERM HUP
  "$2" "$folder/env"
  chmod 755 "$folder"
  ln -sfn "$folder/env" "$tools/$1"
  trap - EXIT
)

# unpack_debs FOLDER PACKAGE...: unpacks the packages, and those of their dependencies that are not installed.
# apt works on lists of its own there, so the system's are neither needed nor changed.
unpack_debs() {
  local folder=$1 deb
  shift
  command -v apt-get >/dev/null || return 1
  mkdir -p "$folder/apt/lists/partial" "$folder/apt/archives/partial"
  # The hooks are cleared because they clean the system's own cache.
  printf '#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n' >"$folder/apt/config"
  local apt=(apt-get -qq -c "$folder/apt/config" -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt"
    -o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update >&2 || return 1
  "${apt[@]}" install --download-only --reinstall --no-install-recommends --yes "$@" >&2 || return 1
  for deb in "$folder"/apt/archives/*.deb; do dpkg-deb --extract "$deb" "$folder/root" || return 1; done
  rm -rf "$folder/apt"
}

# write_launcher FOLDER NAME PROGRAM [VARIABLE=VALUE...]: bin/NAME runs PROGRAM with the libraries that were unpacked.
write_launcher() {
  local folder=$1 libraries='' dir
  for dir in "$folder"/root/{,usr/}lib/*-linux-*{,/pulseaudio}; do
    if [ -d "$dir" ]; then libraries=${libraries:+$libraries:}$dir; fi
  done
  mkdir -p "$folder/bin"
  {
    printf '#!/usr/bin/env bash\nexec env'
    printf ' %q' "LD_LIBRARY_PATH=$libraries" "${@:4}" "$3"
    printf ' "$@"\n'
  } >"$folder/bin/$2"
  chmod 755 "$folder/bin/$2"
}

chromium_from_debian() {
  unpack_debs "$1" chromium-headless-shell fonts-dejavu-core || return 1
  echo "<fontconfig><dir>$1/root/usr/share/fonts</dir><dir>/usr/share/fonts</dir><cachedir>$1/fonts</cachedir></fontconfig>" \
    >"$1/fonts.conf"
  write_launcher "$1" chromium "$1/root/usr/lib/chromium/chromium-headless-shell" "FONTCONFIG_FILE=$1/fonts.conf"
}

chromium_from_playwright() {
  local program
  PLAYWRIGHT_BROWSERS_PATH=$1/browsers "$root/node_modules/.bin/playwright" install --only-shell chromium >&2 || return 1
  program=$(find "$1/browsers" -type f -name '*headless[-_]shell' -print -quit)
  [ -n "$program" ] || return 1
  write_launcher "$1" chromium "$program"
}

install_chromium() {
  local advice='Install Chromium, or set CHROMIUM_BIN.'
  if ! chromium_from_debian "$1"; then
    rm -rf "$1"
    chromium_from_playwright "$1" || lacks "Chromium could not be had from Debian's packages or from Playwright." "$advice"
  fi
  "$1/bin/chromium" --version >/dev/null || lacks "The downloaded Chromium does not run here." "$advice"
}

actionlint_from_release() {
  local advice='Check the network, or install actionlint.' os arch name release expected
  os=$(uname -s | tr '[:upper:]' '[:lower:]')
  case $(uname -m) in x86_64) arch=amd64 ;; aarch64) arch=arm64 ;; *) arch=$(uname -m) ;; esac
  name=actionlint_${ACTIONLINT_VERSION}_${os}_$arch.tar.gz
  release=${ACTIONLINT_MIRROR:-https://github.com/rhysd/actionlint/releases/download}
  release=${release%/}/v$ACTIONLINT_VERSION
  mkdir -p "$1/bin"
  download "$release/actionlint_${ACTIONLINT_VERSION}_checksums.txt" "$1/sums" "$advice"
  download "$release/$name" "$1/archive" "$advice"
  expected=$(awk -v name="$name" '$2 == name { print $1 }' "$1/sums")
  [ "$(sha256 "$1/archive")" = "$expected" ] ||
    lacks "The checksum of $name does not match, so it was not used." "$advice"
  tar -xzf "$1/archive" -C "$1/bin" --no-same-owner actionlint
  rm "$1/archive" "$1/sums"
}

install_actionlint() {
  if ! command -v micromamba >/dev/null ||
    ! micromamba create --yes --quiet --override-channels -c conda-forge -p "$1" actionlint >&2; then
    rm -rf "$1"
    actionlint_from_release "$1"
  fi
}

install_ip() {
  unpack_debs "$1" iproute2 || lacks "The tests need the program ip." "Install iproute2."
  write_launcher "$1" ip "$(find "$1/root" -type f -path '*bin/ip' -print -quit)"
}

# Prints the path of the first of these programs that is installed, or nothing.
installed_program() {
  local name
  for name; do command -v "$name" && return; done
  return 0
}

use_chromium() {
  # The headless shell is first, since it starts a second sooner than the whole browser.
  CHROMIUM_BIN=${CHROMIUM_BIN:-$(installed_program chromium-headless-shell "$tools/chromium/bin/chromium" chromium \
    chromium-browser google-chrome '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome')}
  if [ -z "$CHROMIUM_BIN" ]; then
    get_tool chromium install_chromium
    CHROMIUM_BIN=$tools/chromium/bin/chromium
  fi
  export CHROMIUM_BIN
}

use_actionlint() {
  ACTIONLINT=${ACTIONLINT:-$(installed_program actionlint "$tools/actionlint/bin/actionlint")}
  if [ -z "$ACTIONLINT" ]; then
    get_tool actionlint install_actionlint
    ACTIONLINT=$tools/actionlint/bin/actionlint
  fi
  export ACTIONLINT
}

# On Linux, a test brings up loopback in a network namespace that has no route out.
use_ip() {
  if [ "$(uname -s)" != Linux ] || command -v ip >/dev/null; then return; fi
  [ -x "$tools/ip/bin/ip" ] || get_tool ip install_ip
  export PATH=$PATH:$tools/ip/bin
}

use_test_tools() {
  use_chromium
  use_actionlint
  use_ip
}
