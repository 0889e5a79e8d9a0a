#!/usr/bin/env bash
# Memory on Postgres with and without pgvector, embeddings from a real llama.cpp server, and the retrieval figures
# with no model and with a local one.
source "$(dirname "$0")/../lib.sh"
source .ci/postgres.sh
source .ci/llama.sh

use_node24
# Not under the home folder, which the server's user cannot enter.
SHARED_TOOLS=/var/tmp/agent-works-ci
TOOLS="$SHARED_TOOLS" conda_tool pgvector 'pgvector>=0.8' postgresql
start_postgres "$SHARED_TOOLS/pgvector/bin"
start_llama --embeddings --pooling mean -b 512 -ub 512
integration packages/memory packages/search

export TRANSFORMERS_DIR="$TOOLS/transformers-4.3.2"
if [ ! -e "$TRANSFORMERS_DIR/.installed" ]; then
  # The install script only fetches libraries for GPUs.
  npm install --silent --ignore-scripts --prefix "$TRANSFORMERS_DIR" @huggingface/transformers@4.3.2
  touch "$TRANSFORMERS_DIR/.installed"
fi
node bench/features/memory-retrieval.mjs
