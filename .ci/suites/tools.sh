#!/usr/bin/env bash
# The command tool against real bubblewrap, and the SQL tools against a real Postgres.
source "$(dirname "$0")/../lib.sh"
source .ci/postgres.sh

debian_tool bwrap bubblewrap
start_postgres
integration packages/tools-bash packages/tools-sql
