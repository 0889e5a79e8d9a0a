# Source after lib.sh.

# python_tool NAME: installs the packages of .ci/python/NAME.txt once, in a virtual environment at $TOOLS/python-NAME.
# Each list is the output of `pip freeze` on Python 3.11, so that a new release of a dependency changes nothing.
python_tool() {
  local list=".ci/python/$1.txt" home="$TOOLS/python-$1"
  cmp -s "$list" "$home/.installed" && return
  python3 -m venv --clear "$home"
  "$home/bin/pip" install -qq --no-deps --no-compile -r "$list" >&2
  cp "$list" "$home/.installed"
}
