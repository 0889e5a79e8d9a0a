#!/usr/bin/env bash
# The API reference builds, and every export has a TSDoc.
source "$(dirname "$0")/../lib.sh"

build_all
node scripts/reference.mjs --no-build
