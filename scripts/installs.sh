#!/usr/bin/env bash
# Installs the committed project in each of four ways, outside the checkout, and solves a board with each.
set -euo pipefail
source "$(dirname "$0")/venv.sh"

project=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=$scratch/target
board=$'..123\n..#@#'

report() {
    [ "$2" = 8 ] || { echo "FAILED: $1 answers '$2', not 8"; exit 1; }
    echo "ok: $1"
}

cargo_install() {
    cargo install --quiet --locked --force --root "$scratch/root" "${@:2}"
    report "$1" "$("$scratch/root/bin/snakepath" <<<"$board")"
}

pip_install() {
    python -m venv --clear "$scratch/venv"
    "$scratch/venv/bin/pip" install --quiet --disable-pip-version-check "$2"
    report "$1" "$("$scratch/venv/bin/python" -c 'import snakepath, sys; print(snakepath.solve(sys.argv[1]).moves)' "$board")"
}

git clone --quiet . "$scratch/clone"
cd "$scratch/clone"
cargo package --quiet --locked --no-verify --package snakepath-core --package snakepath-checker --package snakepath
# Not `--locked`: the source package lacks the web crates, so cargo drops them from its lock file. No version changes.
maturin build --quiet --release --sdist --out "$scratch/dist"
cd "$scratch"
rm -rf clone

contents=$(tar -tf target/package/snakepath-[0-9]*.crate; tar -tf dist/*.tar.gz; python -m zipfile --list dist/*.whl)
if grep -E 'benches/(corpus|slow)' <<<"$contents"; then
    echo "FAILED: a package holds benchmark data"
    exit 1
fi

mkdir crate core checker
tar -xf target/package/snakepath-[0-9]*.crate --strip-components 1 -C crate
# The core and the checker are not published, so their packages stand in for the registry's.
patches=()
for name in core checker; do
    tar -xf target/package/snakepath-"$name"-*.crate --strip-components 1 -C "$name"
    patches+=(--config "patch.crates-io.snakepath-$name.path='$scratch/$name'")
done
cargo install --quiet --root "$scratch/root" --path crate "${patches[@]}"
report "cargo install from the packaged crates" "$("$scratch/root/bin/snakepath" <<<"$board")"
cargo_install "cargo install --git" --git "file://$project"
pip_install "pip install of the wheel" dist/*-abi3-*.whl
pip_install "pip install from git" "git+file://$project"
