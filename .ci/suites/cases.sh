#!/usr/bin/env bash
# Scripts that each show one fault of the last release, from $SHARED_DIR/cases. Arguments name the folders to run.
source "$(dirname "$0")/../lib.sh"
source .ci/postgres.sh

if [ $# = 0 ]; then set -- servers kernel tools runner serving command growth; fi
build_all
start_postgres
failed=0
for folder; do
  echo "-- $folder"
  node "$SHARED_DIR/tools/run-cases.mjs" "$SHARED_DIR/cases/$folder" || failed=1
done
exit "$failed"
