#!/usr/bin/env bash
# agentHandler against the stock AG-UI client, with two server processes of which one is killed, on both stores.
source "$(dirname "$0")/../lib.sh"
source .ci/postgres.sh

start_postgres
integration packages/server
