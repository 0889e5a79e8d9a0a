#!/usr/bin/env bash
# The providers, and the command's tools under the grammar, against a real llama.cpp server.
source "$(dirname "$0")/../lib.sh"
source .ci/llama.sh

start_llama
export LLAMA_LOG="$SERVER_LOG"
integration agent-base/test/providers/llama cli/test/grammar --no-file-parallelism
