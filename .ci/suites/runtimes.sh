#!/usr/bin/env bash
# The built kernel on Bun and Deno, both from their makers' npm packages.
source "$(dirname "$0")/../lib.sh"

bin="$TOOLS/runtimes/node_modules/.bin"
[ -x "$bin/bun" ] && [ -x "$bin/deno" ] || npm install --silent --prefix "$TOOLS/runtimes" bun@1 deno@2

export DO_NOT_TRACK=1 DENO_NO_UPDATE_CHECK=1
"$bin/bun" --no-install packages/agent-base/test/runtimes.mjs
"$bin/deno" run --no-config --no-lock --node-modules-dir=manual --allow-read --allow-env --allow-net=127.0.0.1 \
  packages/agent-base/test/runtimes.mjs
