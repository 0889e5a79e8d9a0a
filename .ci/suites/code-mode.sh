#!/usr/bin/env bash
# Scripts against real MCP servers, and a quick kill test on both stores. The Temporal suite runs scripts on Temporal.
source "$(dirname "$0")/../lib.sh"
source .ci/postgres.sh

integration packages/code-mode "$@"
DATABASE_URL= KILLS=40 node packages/code-mode/test/kills.mjs
start_postgres
KILLS=20 node packages/code-mode/test/kills.mjs
