#!/usr/bin/env bash
# The studio and the page of `agent-works inspect`, in Chromium, and the command on Postgres.
source "$(dirname "$0")/../lib.sh"
source .ci/chromium.sh
source .ci/postgres.sh

use_chromium
start_postgres
integration packages/studio packages/cli/test/studio --no-file-parallelism "$@"
