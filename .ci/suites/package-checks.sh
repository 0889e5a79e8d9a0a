#!/usr/bin/env bash
# What a release needs: publint and attw on each tarball, changesets on a copy, and knip.
source "$(dirname "$0")/../lib.sh"

build_all
PROJECTS_DIR="$SCRATCH" integration packages/agent-works/test/tarballs --maxConcurrency 2
node_modules/.bin/knip --no-progress
