# Source after lib.sh.

# start_llama: serves a tiny model with random weights, named "tiny", until the script ends, and exports LLAMA_URL.
# The model knows nothing, but the server's grammar makes it write valid calls when the tool choice is "required".
# Leave the temperature alone: at 0 the model never stops, and with this seed it neither rambles nor stays blank.
start_llama() {
  conda_tool llama 'llama.cpp=*=cpu*'
  node scripts/make-tiny-gguf.mjs "$SCRATCH/tiny.gguf" >&2
  local port
  port="$(free_port)"
  "$TOOLS/llama/bin/llama-server" -m "$SCRATCH/tiny.gguf" --alias tiny --jinja --host 127.0.0.1 --port "$port" \
    --offline --no-ui -c 16384 -np 1 -t 1 -n 2048 --seed 1 --temp 1 "$@" >"$SCRATCH/llama.log" 2>&1 &
  on_exit "kill $!"
  export LLAMA_URL="http://127.0.0.1:$port/v1"
  wait_for node -e 'fetch(process.argv[1]).then((r) => process.exit(r.ok ? 0 : 1))' "$LLAMA_URL/health" || {
    cat "$SCRATCH/llama.log" >&2
    return 1
  }
}
