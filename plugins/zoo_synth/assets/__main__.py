"""Install the fonts and text that the synthetic generators train from."""

import argparse
import sys
from pathlib import Path

import platformdirs

from . import AssetError, default_folder


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m zoo_synth.assets",
        description=__doc__,
        epilog="Needs apt-get and dpkg-deb (Debian 12), npm and pip, but no root. "
        "Fonts already in the folder are kept: delete those you want rebuilt.",
    )
    parser.add_argument("--out", type=Path, default=default_folder(), help="default: %(default)s")
    out = parser.parse_args(argv).out
    try:
        from ..fonts import write_atlases
        from .install import install
        from .manifest import load_manifest

        install(load_manifest(), out, Path(platformdirs.user_cache_dir("plugzoo")) / "downloads")
        write_atlases(out)
    except ModuleNotFoundError as error:
        print(f"error: {error}; install plugzoo with its `assets` extra", file=sys.stderr)
        return 1
    except (AssetError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    print(out)
    return 0


if __name__ == "__main__":
    sys.exit(main())
