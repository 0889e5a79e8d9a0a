#!/usr/bin/env bash
# The providers, and the command's tools under the grammar, against a real llama.cpp server.
source "$(dirname "$0")/../lib.sh"
source .ci/llama.sh

start_llama
integration agent-base/test/providers/llama
# The model's tokens are single bytes, so the assistant's tools need a larger window.
start_llama -c 32768
LLAMA_LOG="$SERVER_LOG" integration cli/test/grammar
