#!/usr/bin/env bash
# The Temporal driver against real servers: its behaviour first, then workers that are killed.
source "$(dirname "$0")/../lib.sh"
source packages/temporal/test/servers.sh

start_servers
integration packages/temporal "$@"
npm run --silent test:failover
