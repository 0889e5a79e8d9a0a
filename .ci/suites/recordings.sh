#!/usr/bin/env bash
# The providers against streams and errors recorded from the vendors' APIs.
source "$(dirname "$0")/../lib.sh"

integration agent-base/test/providers/recordings
