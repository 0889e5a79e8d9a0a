#!/usr/bin/env bash
# The hub against real servers and process trees, and the official conformance suite's client scenarios for both revisions.
source "$(dirname "$0")/../lib.sh"

debian_tool ps procps
integration packages/mcp-hub/src packages/mcp-hub/test/real-servers

# The suite needs Node 24. The hub stays on the Node that runs everything else.
hub_node="$(command -v node)"
use_node24
debian_tool ip iproute2
debian_tool unshare util-linux

version=0.2.0-alpha.12
suite="$TOOLS/mcp-client-conformance-$version"
if [ ! -e "$suite/.installed" ]; then
  npm install --silent --ignore-scripts --prefix "$suite" "@modelcontextprotocol/conformance@$version" >&2
  touch "$suite/.installed"
fi

client="$hub_node $PWD/packages/mcp-hub/test/conformance-client.mjs"
for revision in 2025-11-25 2026-07-28; do
  # Its mocks listen on every interface, so they get a network that has only loopback.
  (cd "$SCRATCH" && unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh \
    "$suite/node_modules/.bin/conformance" client --command "$client" --requirements "$revision" --timeout 90000)
done
