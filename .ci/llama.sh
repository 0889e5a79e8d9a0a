# Source after lib.sh.

LLAMA_BUILD=9222
LLAMA_BIN="$TOOLS/llama-$LLAMA_BUILD/bin"

install_llama() { conda_tool "llama-$LLAMA_BUILD" "llama.cpp=$LLAMA_BUILD=cpu*"; }

# serve_gguf VARIABLE ARGUMENT...: runs llama.cpp's server until the script ends, and exports its base URL as VARIABLE.
serve_gguf() {
  local port
  port="$(free_port)"
  export "$1=http://127.0.0.1:$port/v1"
  start_http "${!1}/health" "$LLAMA_BIN/llama-server" --jinja --host 127.0.0.1 --port "$port" --offline --no-ui -np 1 "${@:2}"
}

# start_llama: serves a tiny model with random weights, named "tiny", until the script ends, and exports LLAMA_URL.
# The model knows nothing, but the server's grammar makes it write valid calls when the tool choice is "required".
# Leave the temperature alone: at 0 the model never stops, and with this seed it neither rambles nor stays blank.
start_llama() {
  install_llama
  node scripts/make-tiny-gguf.mjs "$SCRATCH/tiny.gguf" >&2
  serve_gguf LLAMA_URL -m "$SCRATCH/tiny.gguf" --alias tiny -c 16384 -t 1 -n 2048 --seed 1 --temp 1 "$@"
}
