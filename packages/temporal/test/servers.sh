# Source after .ci/lib.sh.
source .ci/postgres.sh

# start_servers: runs an empty Temporal and Postgres on loopback until the script ends.
# It exports TEMPORAL_ADDRESS, TEMPORAL_PID and DATABASE_URL.
start_servers() {
  conda_tool temporal temporalio-cli
  start_postgres
  # The server picks ports before it binds them, and exits if one is taken meanwhile.
  start_temporal || start_temporal
}

start_temporal() {
  local port temporal="$TOOLS/temporal/bin/temporal"
  port="$(free_port)"
  export TEMPORAL_ADDRESS="127.0.0.1:$port"
  # The development server has one shard, which by default looks for new tasks only 20 times a second.
  "$temporal" server start-dev --headless --ip 127.0.0.1 --port "$port" --log-level error \
    --dynamic-config-value history.transferProcessorMaxPollRPS=1000 >"$SCRATCH/temporal.log" 2>&1 &
  export TEMPORAL_PID=$!
  on_exit "kill -9 $TEMPORAL_PID; wait $TEMPORAL_PID 2>/dev/null"
  wait_for "$temporal" operator namespace describe --namespace default && return
  cat "$SCRATCH/temporal.log" >&2
  return 1
}

# start_job COMMAND...: runs it in the background, as $!, and stops it and all that it started when the script ends.
start_job() {
  set -m
  "$@" </dev/null &
  set +m
  on_exit "kill -- -$! 2>/dev/null"
}
