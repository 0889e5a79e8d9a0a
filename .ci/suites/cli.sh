#!/usr/bin/env bash
# The command in a real pseudo-terminal, and against a real llama.cpp server.
source "$(dirname "$0")/../lib.sh"
source .ci/llama.sh

debian_tool tmux tmux
integration cli/test/terminal
# Offered tools, the tiny model with the usual seed opens a call and fills it with noise that the server cannot parse.
start_llama --seed 2
integration cli/test/llama
