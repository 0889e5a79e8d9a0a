#!/usr/bin/env bash
# An owner's budget, shared by real processes on a real Postgres server.
source "$(dirname "$0")/../lib.sh"
source .ci/postgres.sh

start_postgres
integration packages/guard "$@"
