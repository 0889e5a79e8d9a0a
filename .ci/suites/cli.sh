#!/usr/bin/env bash
# The command in a real pseudo-terminal, and against a real llama.cpp server.
source "$(dirname "$0")/../lib.sh"
source .ci/llama.sh

debian_tool tmux tmux
integration cli/test/terminal
start_llama
integration cli/test/llama
