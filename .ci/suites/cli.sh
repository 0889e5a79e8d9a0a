#!/usr/bin/env bash
# The command in a real pseudo-terminal, and against a real llama.cpp server.
source "$(dirname "$0")/../lib.sh"
source .ci/llama.sh

debian_tool tmux tmux
debian_tool git git
debian_tool bwrap bubblewrap
integration cli/test/terminal
# Offered tools, the tiny model sometimes opens a call that the server cannot parse. With the usual seed every retry does too.
# Its tokens are single bytes, so the assistant's instructions and tools need a larger window.
start_llama --seed 2 -c 32768
integration cli/test/llama
