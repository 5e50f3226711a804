#!/usr/bin/env bash
# Runs a command on a GPU machine that has PyTorch but no network and no plugzoo.
#   Beforehand, with a network:  recipes/gpu_machine.sh --pack     (fills .whl/ and .carry/)
#   There, with both folders:    recipes/gpu_machine.sh COMMAND...
# Where the size of a copy is limited, the archives in .carry/ may come one at a time. Training needs them all.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ "$1" = --pack ]; then
  assets=$(.venv/bin/python -c 'from zoo_synth.assets import default_folder; print(default_folder())')
  rm -rf .whl .carry/*.tar.xz
  mkdir -p .carry
  (cd "$assets" && tar --exclude='*.npz' -c fonts/zh-*) | xz -6 -T0 > .carry/chinese.tar.xz
  tar -C "$assets" --exclude='*.npz' --exclude='zh-*' -c . | xz -6 -T0 > .carry/rest.tar.xz
  .venv/bin/pip download -q --only-binary=:all: --python-version "${PYTHON_THERE:-3.12}" -d .whl \
    --platform manylinux_2_28_x86_64 --platform manylinux2014_x86_64 pydantic rapidfuzz platformdirs
  exit
fi

home=${TMPDIR:-/tmp}/plugzoo
export ZOO_SYNTH_ASSETS=$home/assets PYTHONPATH=$PWD:$PWD/plugins:$home/site PYTHONUNBUFFERED=1
if [ ! -e "$home/site/plugzoo-0.dist-info" ]; then
  python3 -c 'import timm, accelerate, torch.utils.tensorboard' &  # Reads them from disk meanwhile.
  python3 -m pip install -q --no-index --no-deps --no-compile --target "$home/site" .whl/*.whl
  # No build backend is at hand, and the plugins' entry points are all that an install would add.
  mkdir -p "$home/assets" "$home/site/plugzoo-0.dist-info"
  printf 'Name: plugzoo\nVersion: 0\n' > "$home/site/plugzoo-0.dist-info/METADATA"
  { echo '[zoo]'; sed -n '/^\[project.entry-points.zoo\]/,/^$/{/=/p}' pyproject.toml | tr -d '"'; } \
    > "$home/site/plugzoo-0.dist-info/entry_points.txt"
fi
shopt -s nullglob
for archive in .carry/*.tar.xz; do
  if [ ! -e "$home/${archive##*/}.unpacked" ]; then
    tar -C "$home/assets" -xf "$archive"
    python3 -c 'from zoo_synth import assets, fonts; fonts.write_atlases(assets.default_folder())'
    touch "$home/${archive##*/}.unpacked"
  fi
done
wait
exec "$@"
