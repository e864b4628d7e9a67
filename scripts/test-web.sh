#!/usr/bin/env bash
# Builds the site, and uses it in Chromium. The arguments are pytest's. BROWSER=firefox needs geckodriver.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/web.sh build
scripts/need.sh chromium:chromium chromedriver:chromium-driver
scripts/venv.sh
target/venv/bin/pytest --quiet -p no:cacheprovider tests/web "$@"
