#!/bin/bash
# Tests the page in headless Chromium. Without that or Node the status is 77, which means skipped.
#
#   run.sh N2SIM N2SIM_PLANTED      CHROMIUM in the environment names another browser command
set -euo pipefail

for program in node "${CHROMIUM:-chromium}"; do
  if ! command -v "$program" >/dev/null; then
    echo "skipped: $program is not installed"
    exit 77
  fi
done
exec node "$(dirname "$0")/page-test.js" "$@"
