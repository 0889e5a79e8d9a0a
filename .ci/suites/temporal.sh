#!/usr/bin/env bash
# The Temporal driver against real servers: its behaviour, and workers that are killed.
source "$(dirname "$0")/../lib.sh"
source packages/temporal/test/servers.sh

start_servers
# Side by side, since the long run spends much of its time waiting for round trips.
start_job integration packages/temporal --maxWorkers 2 "$@"
tests=$!
start_job npm run --silent test:failover
failed=0
wait $! || failed=1
wait "$tests" && exit "$failed"
