# Source after lib.sh.
source .ci/python.sh

# start_litellm BASE_URL MODEL: runs LiteLLM's proxy in front of a Chat Completions server until the script ends.
# It exports LITELLM_URL, and LITELLM_KEY, which the proxy asks of every request.
start_litellm() {
  python_tool litellm
  local port
  port="$(free_port)"
  export LITELLM_URL="http://127.0.0.1:$port/v1" LITELLM_KEY=sk-for-this-test-only
  cat >"$SCRATCH/litellm.yaml" <<YAML
model_list:
  - model_name: $2
    litellm_params: { model: hosted_vllm/$2, api_base: '$1', api_key: unused }
general_settings: { master_key: $LITELLM_KEY }
router_settings: { num_retries: 0 }
YAML
  # With these it reads its own copies of its tables, and fetches nothing.
  LITELLM_LOCAL_MODEL_COST_MAP=True LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS=True LITELLM_LOCAL_AUTOROUTER_PRESETS=True \
    start_http "http://127.0.0.1:$port/health/liveliness" \
    "$TOOLS/python-litellm/bin/litellm" --config "$SCRATCH/litellm.yaml" --host 127.0.0.1 --port "$port"
}
