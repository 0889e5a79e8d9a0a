#!/usr/bin/env bash
# The runner's contract against a real Postgres, and a quick chaos test on both stores.
source "$(dirname "$0")/../lib.sh"
source .ci/postgres.sh

start_postgres
integration packages/runner "$@"
SESSIONS=20 KILLS=6 DEPLOYS=3 node packages/runner/test/chaos.mjs
