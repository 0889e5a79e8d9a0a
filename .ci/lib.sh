# Shared by .ci/run and the scripts in .ci/suites, each of which also runs alone.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

TOOLS="${CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/agent-works-ci}"
SCRATCH="$(mktemp -d)"
export SHARED_DIR="${SHARED_DIR:-$PWD/../shared}"
CLEANUP=()

# on_exit COMMAND: runs when the script ends, however it ends, newest first.
on_exit() { CLEANUP=("$1" ${CLEANUP[@]+"${CLEANUP[@]}"}); }
trap 'for step in ${CLEANUP[@]+"${CLEANUP[@]}"}; do eval "$step" || true; done; rm -rf "$SCRATCH"' EXIT

# conda_tool NAME SPEC...: installs conda-forge packages once, into $TOOLS/NAME.
conda_tool() {
  [ -e "$TOOLS/$1/.installed" ] && return
  command -v micromamba >/dev/null || {
    echo "Install micromamba: it fetches $2 from conda-forge." >&2
    return 1
  }
  rm -rf "${TOOLS:?}/$1"
  micromamba create -y -q -p "$TOOLS/$1" -c conda-forge "${@:2}" >&2 && touch "$TOOLS/$1/.installed"
}

# debian_tool COMMAND PACKAGE: installs a Debian package unless its command is there.
debian_tool() {
  command -v "$1" >/dev/null && return
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$2" >&2
}

# use_node MAJOR: puts that version of Node first on the PATH, from conda-forge unless it is there already.
use_node() {
  [[ "$(node --version 2>/dev/null)" = "v$1."* ]] && return
  conda_tool "node$1" "nodejs=$1"
  export PATH="$TOOLS/node$1/bin:$PATH"
  [[ "$(node --version)" = "v$1."* ]]
}
use_node24() { use_node 24; }

free_port() {
  node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })'
}

# wait_for COMMAND...: fails if the command has not succeeded within a minute.
wait_for() {
  for _ in $(seq 300); do
    "$@" >/dev/null 2>&1 && return
    sleep 0.2
  done
  echo "Gave up waiting for: $*" >&2
  return 1
}

# start_http HEALTH_URL COMMAND...: runs a server until the script ends, and waits up to five minutes until it is healthy.
# Its output goes to the file $SERVER_LOG, which is printed if the server exits or stays unwell.
start_http() {
  local pid limit=$((SECONDS + 300))
  SERVER_LOG="$(mktemp "$SCRATCH/server.XXXXXX")"
  "${@:2}" >"$SERVER_LOG" 2>&1 &
  pid=$!
  on_exit "kill $pid 2>/dev/null"
  while kill -0 "$pid" 2>/dev/null && [ "$SECONDS" -lt "$limit" ]; do
    node -e 'fetch(process.argv[1]).then((r) => process.exit(r.ok ? 0 : 1))' "$1" 2>/dev/null && return
    sleep 0.5
  done
  cat "$SERVER_LOG" >&2
  echo "$2 did not come up at $1." >&2
  return 1
}

pnpm() { npx -y pnpm@10.34.9 "$@"; }

# build_all: installs the workspace and builds every package, unless nothing has changed.
build_all() { node -e 'import("./scripts/install-and-build.mjs").then((m) => m.installAndBuild("@x/*"))'; }

# integration FILTER...: runs the *.integration.test.ts files whose paths match.
integration() { node_modules/.bin/vitest run --project integration "$@"; }
