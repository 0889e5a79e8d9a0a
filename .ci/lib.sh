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

# conda_tool NAME SPEC: installs a conda-forge package once, into $TOOLS/NAME.
conda_tool() {
  [ -e "$TOOLS/$1/.installed" ] && return
  rm -rf "${TOOLS:?}/$1"
  micromamba create -y -q -p "$TOOLS/$1" -c conda-forge "$2" >&2
  touch "$TOOLS/$1/.installed"
}

# debian_tool COMMAND PACKAGE: installs a Debian package unless its command is there.
debian_tool() {
  command -v "$1" >/dev/null && return
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$2" >&2
}

use_node24() {
  conda_tool node24 nodejs=24
  export PATH="$TOOLS/node24/bin:$PATH"
}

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

pnpm() { npx -y pnpm@10.34.9 "$@"; }

# integration FILTER...: runs the *.integration.test.ts files whose paths match.
integration() { node_modules/.bin/vitest run --project integration "$@"; }
