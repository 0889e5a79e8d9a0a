#!/usr/bin/env bash
# The official conformance suite against a server made with the builder, for both protocol revisions.
source "$(dirname "$0")/../lib.sh"

VERSION=0.2.0-alpha.12
SUITE="$TOOLS/mcp-server-conformance-$VERSION"

# Everything is installed first: the suite then runs in a network namespace that has only loopback.
if [ "${1:-}" != --isolated ]; then
  conda_tool node24 nodejs=24
  debian_tool ip iproute2
  if [ ! -e "$SUITE/.installed" ]; then
    npm install --silent --ignore-scripts --prefix "$SUITE" "@modelcontextprotocol/conformance@$VERSION"
    touch "$SUITE/.installed"
  fi
  isolate=(unshare --net)
  [ "$(id -u)" = 0 ] || isolate+=(--map-root-user)
  "${isolate[@]}" bash .ci/suites/mcp-server.sh --isolated
  exit
fi

if [ -n "$(ip -o link show up)" ]; then
  echo 'This is no fresh network namespace. Run the script without arguments.' >&2
  exit 1
fi
ip link set lo up

port="$(free_port)"
node packages/mcp-server/test/conformance-server.mjs "$port" &
on_exit "kill $!"
wait_for node -e "fetch('http://127.0.0.1:$port/mcp')"

# The suite needs Node 24. The server stays on the Node that is being tested.
use_node24
cd "$SCRATCH"
for revision in 2025-11-25 2026-07-28; do
  "$SUITE/node_modules/.bin/conformance" server --url "http://127.0.0.1:$port/mcp" --requirements "$revision"
done
