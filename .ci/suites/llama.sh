#!/usr/bin/env bash
# The providers against a real llama.cpp server.
source "$(dirname "$0")/../lib.sh"
source .ci/llama.sh

start_llama
integration agent-base/test/providers/llama
