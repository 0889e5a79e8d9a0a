#!/usr/bin/env bash
# The built kernel through TLS tunnels and the usual proxy packages, on Node 20 and 24.
source "$(dirname "$0")/../lib.sh"

debian_tool openssl openssl
for major in 20 24; do (use_node "$major" && node packages/agent-base/test/proxies.mjs); done
