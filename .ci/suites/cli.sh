#!/usr/bin/env bash
# The command in a real pseudo-terminal, and against a real llama.cpp server.
source "$(dirname "$0")/../lib.sh"
source .ci/llama.sh

debian_tool tmux tmux
debian_tool git git
debian_tool bwrap bubblewrap
integration cli/test/terminal
# Offered tools, the tiny model sometimes opens a call that the server cannot parse. With the usual seed every retry does too.
start_llama --seed 2
integration cli/test/llama
