# shellcheck shell=bash
# Defines use_node, which puts a Node that dsh-dev runs on first on PATH. Runs under macOS's bash 3.2.

NODE_VERSION=26.15.1
cache=${XDG_CACHE_HOME:-$HOME/.cache}/dsh-dev

lacks() {
  printf 'error %s\n%s\n' "$1" "$2" >&2
  exit 3
}

node_fits() {
  local version
  version=$("$1" --version 2>/dev/null) || return 1
  version=${version#v}
  [ "${version%%.*}" -ge 26 ] 2>/dev/null
}

# download URL FILE ADVICE
download() {
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --connect-timeout 20 --output "$2" "$1"
  elif command -v wget >/dev/null; then
    wget --quiet --timeout=20 --output-document="$2" "$1"
  else
    lacks "Neither curl nor wget is here to download $1." "Install one of them."
  fi || lacks "Could not download $1." "$3"
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

# node_from_tarball FOLDER VERSION
node_from_tarball() {
  local advice="Check the network, set NODEJS_ORG_MIRROR, or install Node $2." os arch name release expected
  os=$(uname -s | tr '[:upper:]' '[:lower:]')
  case $(uname -m) in x86_64 | amd64) arch=x64 ;; aarch64 | arm64) arch=arm64 ;; *) arch=$(uname -m) ;; esac
  name=node-v$2-$os-$arch.tar.gz
  release=${NODEJS_ORG_MIRROR:-https://nodejs.org/dist}
  release=${release%/}/v$2
  mkdir -p "$1"
  download "$release/SHASUMS256.txt" "$1/sums" "$advice"
  expected=$(awk -v name="$name" '$2 == name { print $1 }' "$1/sums")
  [ -n "$expected" ] || lacks "Node $2 has no build for $os-$arch." "Install it yourself."
  download "$release/$name" "$1/archive" "$advice"
  [ "$(sha256 "$1/archive")" = "$expected" ] ||
    lacks "The checksum of $name does not match, so it was not used." "Try again, or choose another NODEJS_ORG_MIRROR."
  tar -xzf "$1/archive" -C "$1" --strip-components=1 --no-same-owner
  rm "$1/archive" "$1/sums"
}

# get_private_node LINK VERSION CONDA_RANGE
# Node gets a folder of its own, and the link to it comes last: no caller sees half of one.
get_private_node() (
  mkdir -p "$cache"
  folder=$(mktemp -d "$cache/node-XXXXXX")
  trap 'rm -rf "$folder"' EXIT
  trap 'exit 130' INT TERM HUP
  if ! command -v micromamba >/dev/null ||
    ! micromamba create --yes --quiet --override-channels -c conda-forge -p "$folder/env" "nodejs$3" >&2; then
    rm -rf "$folder/env"
    node_from_tarball "$folder/env" "$2"
  fi
  "$folder/env/bin/node" --version >/dev/null || lacks "The downloaded Node does not run here." "Install Node $2 yourself."
  [ -x "$1/bin/node" ] && exit
  chmod 755 "$folder"
  ln -sfn "$folder/env" "$1"
  trap - EXIT
)

use_node() {
  node_fits node && command -v npm >/dev/null && return
  if [ ! -x "$cache/node26/bin/node" ]; then
    echo "Getting a private Node 26 into $cache (once)" >&2
    get_private_node "$cache/node26" "$NODE_VERSION" '>=26,<27'
  fi
  export PATH=$cache/node26/bin:$PATH
}
