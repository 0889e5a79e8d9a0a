#!/usr/bin/env bash
# Learning from the refusals of a real llama.cpp server, whose model reads only text and has a strict chat template.
source "$(dirname "$0")/../lib.sh"
source .ci/llama.sh

start_llama --chat-template-file packages/agent-base/test/providers/fixtures/alternating.jinja
integration agent-base/test/providers/refusals
