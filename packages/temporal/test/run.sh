#!/usr/bin/env bash
# Runs failover.mjs or measure.mjs against a Temporal and a Postgres of its own.
source "$(dirname "$0")/../../../.ci/lib.sh"
source packages/temporal/test/servers.sh

if [ ! -e packages/temporal/dist/index.js ]; then
  pnpm install --frozen-lockfile >&2
  pnpm run build >&2
fi
start_servers
start_job node "packages/temporal/test/$1.mjs" "${@:2}"
wait $!
