#!/usr/bin/env bash
# The Postgres store against a real server. One file at a time, since some tests restart it.
source "$(dirname "$0")/../lib.sh"
source .ci/postgres.sh

start_postgres
integration packages/sessions --no-file-parallelism "$@"
