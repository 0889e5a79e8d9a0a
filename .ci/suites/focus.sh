#!/usr/bin/env bash
# Focus against a real llama.cpp server.
source "$(dirname "$0")/../lib.sh"
source .ci/llama.sh

start_llama
integration packages/focus
