#!/usr/bin/env bash
# Formatting, lints, types and the API docs, with warnings as errors.
set -euo pipefail
source "$(dirname "$0")/venv.sh"

cargo fmt --all --check
cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
cargo clippy --locked --package snakepath --no-default-features -- -D warnings
cargo clippy --locked --package snakepath-core -- -D warnings
cargo fmt --manifest-path .fuzz/Cargo.toml --check
cargo clippy --manifest-path .fuzz/Cargo.toml --target-dir target -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --document-private-items
ruff format --check python examples benches src tests
ruff check
mypy
scripts/web.sh lint
