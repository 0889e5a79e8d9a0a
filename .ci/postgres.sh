# Source after lib.sh.

# Prints the path of Debian's newest initdb, or nothing.
debian_initdb() { compgen -G '/usr/lib/postgresql/*/bin/initdb' | sort -V | tail -n 1 || true; }

# start_postgres [BIN]: runs an empty Postgres on a free loopback port until the script ends, and exports DATABASE_URL.
# It also exports POSTGRES_CTL, a program that passes its arguments to pg_ctl, for tests that restart the server.
# BIN is the folder of another build's programs, which every user must be able to enter.
start_postgres() {
  local bin home port as=''
  # Debian's build, whatever is on the PATH: its package also makes the user that the server runs as.
  debian_tool "$(debian_initdb)" postgresql
  bin="${1:-$(dirname "$(debian_initdb)")}"
  port="$(free_port)"
  # Not under $SCRATCH, which only its owner can enter: Postgres refuses to run as root.
  home="$(mktemp -d /tmp/postgres.XXXXXX)"
  on_exit "rm -rf '$home'"
  if [ "$(id -u)" = 0 ]; then
    chown postgres "$home"
    as='runuser -u postgres --'
  fi
  (cd "$home" && $as "$bin/initdb" -D data -U postgres -A trust -E UTF8 --locale C.UTF-8 --no-sync >/dev/null)

  export POSTGRES_CTL="$SCRATCH/pg_ctl"
  cat >"$POSTGRES_CTL" <<SCRIPT
#!/bin/sh
cd '$home' && exec $as '$bin/pg_ctl' -D '$home/data' -l log -s -w -o '-p $port -c listen_addresses=127.0.0.1 -k $home' "\$@"
SCRIPT
  chmod +x "$POSTGRES_CTL"
  on_exit "'$POSTGRES_CTL' stop -m immediate"
  "$POSTGRES_CTL" start || {
    cat "$home/log" >&2
    return 1
  }
  export DATABASE_URL="postgres://postgres@127.0.0.1:$port/postgres"
}
