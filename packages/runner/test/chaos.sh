#!/usr/bin/env bash
# The chaos test on both stores, with a Postgres of its own. chaos.mjs names the variables that set its size.
source "$(dirname "$0")/../../../.ci/lib.sh"
source .ci/postgres.sh

build_all
start_postgres
node packages/runner/test/chaos.mjs
