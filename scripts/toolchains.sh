#!/usr/bin/env bash
# Checks that the project builds on the oldest Rust that it supports, and the library for wasm32.
# It gets those toolchains with rustup, or failing that with micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
wasm=wasm32-unknown-unknown
# The latest release for which conda-forge has the wasm32 library too.
conda_wasm=1.96.0

# with_conda NAME "PACKAGE..." ARGUMENT...: runs cargo from an environment with those packages.
with_conda() {
    local prefix=$PWD/target/toolchains/$1 packages
    read -ra packages <<<"$2"
    [ -x "$prefix/bin/cargo" ] || micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "${packages[@]}"
    PATH=$prefix/bin:$PATH CARGO_TARGET_DIR=$prefix/target cargo "${@:3}"
}

if rustup toolchain install --no-self-update --profile minimal "$oldest" >/dev/null 2>&1; then
    cargo "+$oldest" check --locked --workspace
else
    with_conda oldest "rust=$oldest" check --locked --workspace
fi

if rustup target add "$wasm" >/dev/null 2>&1; then
    cargo check --locked --no-default-features --target "$wasm"
else
    with_conda wasm "rust=$conda_wasm rust-std-$wasm=$conda_wasm" check --locked --no-default-features --target "$wasm"
fi
