#!/usr/bin/env bash
# What the last release stored still opens, from files and from Postgres, and its samples and examples still work.
source "$(dirname "$0")/../lib.sh"
source .ci/postgres.sh

RELEASE=3a97a77

build_all
start_postgres
failed=0
node "$SHARED_DIR/tools/run-cases.mjs" "$SHARED_DIR/released" || failed=1
bash "$SHARED_DIR/tools/released-programs.sh" "$RELEASE" || failed=1
exit "$failed"
