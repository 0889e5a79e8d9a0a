# Source after lib.sh.

# use_chromium: installs Debian's Chromium unless one is on the PATH, and exports its path as CHROMIUM.
use_chromium() {
  if [ -z "${CHROMIUM:-}" ]; then
    debian_tool chromium chromium
    CHROMIUM="$(command -v chromium)"
  fi
  export CHROMIUM
}
