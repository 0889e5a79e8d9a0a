# Source after lib.sh.
source .ci/llama.sh
source .ci/python.sh

# The smallest SmolLM2 that was trained to call functions. Its licence is Apache 2.0.
TRAINED_MODEL=HuggingFaceTB/SmolLM2-1.7B-Instruct
TRAINED_REVISION=31b70e2e869a7173562077fd711b654946d38674
TRAINED_GGUF="$TOOLS/models/$TRAINED_REVISION-q8.gguf"

# install_trained_model: downloads 3.4 GB once, and keeps 1.8 GB.
install_trained_model() {
  install_llama
  [ -e "$TRAINED_GGUF" ] && return
  python_tool gguf
  local python="$TOOLS/python-gguf/bin" work
  mkdir -p "$TOOLS/models"
  work="$(mktemp -d "$TOOLS/models/work.XXXXXX")"
  on_exit "rm -rf '$work'"
  HF_HUB_DISABLE_TELEMETRY=1 "$python/hf" download "$TRAINED_MODEL" --revision "$TRAINED_REVISION" --local-dir "$work" \
    config.json model.safetensors tokenizer.json tokenizer_config.json >&2
  "$python/python" .ci/model/to-gguf.py "$work" "$work/full.gguf" >&2
  # conda-forge's build uses no AVX, and without it Q8_0 writes six times as fast as the 4-bit formats.
  "$LLAMA_BIN/llama-quantize" "$work/full.gguf" "$work/q8.gguf" Q8_0 2>&1 | tail -n 5 >&2
  mv "$work/q8.gguf" "$TRAINED_GGUF"
  rm -rf "$work"
}

# start_trained_model: serves it as "smollm2", with a window of 8,192 tokens, until the script ends, and exports
# TRAINED_MODEL_URL. One slot and greedy sampling make its replies repeatable. MODEL_THREADS is 2 by default.
start_trained_model() {
  install_trained_model
  serve_gguf TRAINED_MODEL_URL -m "$TRAINED_GGUF" --alias smollm2 --chat-template-file .ci/model/chat.jinja \
    -c 8192 -t "${MODEL_THREADS:-2}" -n 256 --seed 1 --temp 0 "$@"
}
