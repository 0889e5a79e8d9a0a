#!/usr/bin/env bash
# Every package outside the checkout, from tarballs and from a git URL. Arguments go to vitest, such as -t guard.
source "$(dirname "$0")/../lib.sh"
source packages/temporal/test/servers.sh

build_all
NODE_24="$(use_node24 && command -v node)"
export NODE_24 PROJECTS_DIR="$SCRATCH"
start_servers
integration packages/agent-works/test/install --maxConcurrency 3 "$@"
