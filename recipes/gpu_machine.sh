#!/usr/bin/env bash
# Runs a command on a GPU machine that has PyTorch but no network and no plugzoo.
#   Beforehand, with a network:  recipes/gpu_machine.sh --pack     (fills .carry/ and .whl/, about 46 MiB)
#   There, with both folders:    recipes/gpu_machine.sh COMMAND...
set -euo pipefail
cd "$(dirname "$0")/.."

if [ "$1" = --pack ]; then
  mkdir -p .carry
  tar -C "$(.venv/bin/python -m zoo_synth.assets)" --exclude='*.npz' -c . | xz -6 -T0 > .carry/assets.tar.xz
  rm -rf .whl
  .venv/bin/pip download -q --only-binary=:all: --python-version "${PYTHON_THERE:-3.12}" -d .whl \
    --platform manylinux_2_28_x86_64 --platform manylinux2014_x86_64 pydantic rapidfuzz platformdirs
  exit
fi

home=${TMPDIR:-/tmp}/plugzoo
export ZOO_SYNTH_ASSETS=$home/assets PYTHONPATH=$PWD:$PWD/plugins:$home/site PYTHONUNBUFFERED=1
if [ ! -e "$home/ready" ]; then
  mkdir -p "$home/assets"
  python3 -c 'import timm, accelerate, torch.utils.tensorboard' &  # Reads them from disk meanwhile.
  python3 -m pip install -q --no-index --no-deps --no-compile --target "$home/site" .whl/*.whl &
  wheels=$!
  tar -C "$home/assets" -xf .carry/assets.tar.xz
  wait $wheels
  # No build backend is at hand, and the plugins' entry points are all that an install would add.
  mkdir "$home/site/plugzoo-0.dist-info"
  printf 'Name: plugzoo\nVersion: 0\n' > "$home/site/plugzoo-0.dist-info/METADATA"
  { echo '[zoo]'; sed -n '/^\[project.entry-points.zoo\]/,/^$/{/=/p}' pyproject.toml | tr -d '"'; } \
    > "$home/site/plugzoo-0.dist-info/entry_points.txt"
  python3 -c 'from zoo_synth import assets, fonts; fonts.write_atlases(assets.default_folder())'
  wait
  touch "$home/ready"
fi
exec "$@"
