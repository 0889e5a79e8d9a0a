#!/usr/bin/env bash
# The page of `agent-works inspect`, in Chromium.
source "$(dirname "$0")/../lib.sh"
source .ci/chromium.sh

use_chromium
integration packages/cli/src/inspect "$@"
