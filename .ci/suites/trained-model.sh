#!/usr/bin/env bash
# A trained model calls a tool and answers, directly and behind LiteLLM's proxy. Arguments go to vitest.
source "$(dirname "$0")/../lib.sh"
source .ci/litellm.sh
source .ci/trained-model.sh

# Builds now: the tests run `npm start` with an empty home, where it would fetch pnpm again.
npm start --silent -- --version
start_trained_model
start_litellm "$TRAINED_MODEL_URL" smollm2
integration agent-works/test/trained-model "$@"
