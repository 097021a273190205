#!/usr/bin/env bash
# Runs the Rust, Python and web tests. It needs cargo and python3, and sets up the rest in .venv and web.
set -euo pipefail
source "$(dirname "$0")/venv.sh"

cargo test --locked -- ${SNAKEPATH_TEST_SCALE:+--include-ignored}
maturin develop --quiet --locked
python -m pytest --quiet

if command -v npm >/dev/null && node --eval 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
    scripts/web.sh test
else
    echo "SKIPPED: the tests of the JavaScript package and the page need Node 20 or later, with npm." >&2
fi
