#!/usr/bin/env bash
# Builds and tests the JavaScript package and the page. It needs cargo and Node 20, and sets up the rest.
set -euo pipefail
caller=$PWD
cd "$(dirname "$0")/.."
source scripts/rust.sh

usage="usage: scripts/web.sh COMMAND
  serve [PORT]  builds the page, and serves it on this machine; the default port is 8000
  build         builds the package into web/dist/package, and the page into web/dist/page
  pack FOLDER   writes the package there, as a .tgz for npm install
  test          tests both; the page needs Chromium or Firefox on the PATH, or named by CHROMIUM or FIREFOX
  lint          runs clippy, prettier, eslint and tsc
  bench         times the package against native code and against JavaScript
  picture       takes the README's picture of the page again"

tool() { (cd web && "node_modules/.bin/$1" "${@:2}"); }

install_tools() {
    command -v npm >/dev/null || { echo "error: this needs Node 20 or later, with npm" >&2; exit 2; }
    if [ ! web/node_modules/.package-lock.json -nt web/package-lock.json ]; then
        (cd web && npm ci --ignore-scripts --no-audit --no-fund --loglevel error >&2)
    fi
}

# build_module PROFILE FLAG...: the WebAssembly and its glue, in web/generated/PROFILE.
build_module() {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128" \
        wasm_cargo build --package snakepath-wasm --profile "$@"
    cargo run --quiet --locked --package snakepath-bindgen --example bindgen -- \
        "target/web/$wasm/$1/snakepath_wasm.wasm" "web/generated/$1"
}

build_package() {
    install_tools
    build_module npm --features whole
    rm -rf web/dist/package
    tool esbuild package/src/index.ts --bundle --format=esm --target=es2022 --log-level=warning \
        --loader:.wasm=binary --outfile=dist/package/index.js
    tool tsc --project package
    cp web/package/README.md LICENSE-* web/dist/package
    # Under its real name, the manifest would hide the sources' `#` imports.
    cp web/package/manifest.json web/dist/package/package.json
}

build_page() {
    build_package
    build_module page
    rm -rf web/dist/page
    local bundle=(--bundle --minify --format=esm --target=es2022 --log-level=warning --outdir=dist/page --entry-names='[name]')
    tool esbuild page/src/main.tsx page/src/workers/solver.ts page/style.css "${bundle[@]}" --conditions=page
    tool esbuild page/src/workers/player.ts "${bundle[@]}" --loader:.wasm=binary
    cp web/page/index.html web/page/icon.svg web/dist/page
    cp web/generated/page/native_bg.wasm web/dist/page/snakepath.wasm
}

build_tools() {
    tool esbuild 'tools/*.ts' --format=esm --log-level=warning --outdir=dist/tools
}

case ${1:-} in
serve)
    build_page
    tool esbuild --servedir=dist/page --serve="127.0.0.1:${2:-8000}" --watch=forever
    ;;
build) build_page ;;
pack)
    [ -n "${2:-}" ] || { echo "$usage" >&2; exit 2; }
    folder=$(cd "$caller" && mkdir -p "$2" && cd "$2" && pwd)
    build_package
    echo "$folder/$(cd web/dist/package && npm pack --loglevel error --pack-destination "$folder")"
    ;;
test)
    build_page
    build_tools
    node --test --test-concurrency=1 --test-reporter=spec web/tests/*.test.js
    ;;
lint)
    wasm_cargo clippy --package snakepath-wasm --all-features -- -D warnings
    build_package
    tool prettier --check --log-level warn .
    tool tsc --project page
    tool tsc --project tools
    tool eslint --max-warnings 0 .
    ;;
bench)
    build_package
    cargo build --locked --release
    build_tools
    node web/dist/tools/bench.js
    ;;
picture)
    build_page
    build_tools
    node web/dist/tools/picture.js
    ;;
*)
    echo "$usage" >&2
    exit 2
    ;;
esac
