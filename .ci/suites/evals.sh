#!/usr/bin/env bash
# The project's own prompts, on the trained model. Arguments name families; the default is all.
source "$(dirname "$0")/../lib.sh"
source .ci/trained-model.sh

build_all
start_trained_model
node packages/agent-works/test/prompts/measure.mjs "$@"
