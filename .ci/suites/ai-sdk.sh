#!/usr/bin/env bash
# The AI SDK bridge against the SDK's own providers and chat client, and the support chat in Chromium.
source "$(dirname "$0")/../lib.sh"
source .ci/chromium.sh
source .ci/llama.sh
source .ci/postgres.sh

use_node24
use_chromium
start_llama
start_postgres
if [ $# = 0 ]; then set -- packages/ai-sdk examples/support-chat; fi
integration "$@"
