#!/usr/bin/env bash
# The tutorial's listings and commands, in the order of its page.
source "$(dirname "$0")/../lib.sh"

debian_tool curl curl
build_all
TUTORIAL_PORT="$(free_port)" integration examples/tutorial
