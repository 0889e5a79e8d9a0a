#!/usr/bin/env bash
# The hub against a server on the Python MCP SDK, and that SDK's client against our server.
source "$(dirname "$0")/../lib.sh"
source .ci/python.sh

python_tool mcp
port="$(free_port)"
export MCP_PYTHON="$TOOLS/python-mcp/bin/python" MCP_PYTHON_URL="http://127.0.0.1:$port/mcp"
API_KEY=sk-live-0123456789 "$MCP_PYTHON" packages/mcp-hub/test/python-server.py "$port" >"$SCRATCH/python.log" 2>&1 &
on_exit "kill $!"
wait_for node -e "fetch('$MCP_PYTHON_URL')" || {
  cat "$SCRATCH/python.log" >&2
  exit 1
}
integration test/python.integration "$@"
