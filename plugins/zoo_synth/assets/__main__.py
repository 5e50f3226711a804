"""Install the fonts and text that the synthetic generators train from."""

import argparse
import sys
from pathlib import Path

from platformdirs import user_cache_path

from zoo import ZooError, require_extra

from . import default_folder

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        prog="python -m zoo_synth.assets",
        description=__doc__,
        epilog="Needs apt-get and dpkg-deb (Debian 12), npm and pip, but no root. "
        "Fonts already in the folder are kept: delete those you want rebuilt.",
    )
    parser.add_argument("--out", type=Path, default=default_folder(), help="default: %(default)s")
    out = parser.parse_args().out
    try:
        require_extra("assets", "Installing the fonts and text", "brotli", "faker", "fontTools", "msgpack")
        from ..fonts import write_atlases
        from .install import install
        from .manifest import load_manifest

        install(load_manifest(), out, user_cache_path("plugzoo") / "downloads")
        write_atlases(out)
    except (ZooError, OSError) as error:
        sys.exit(f"error: {error}")
    print(out)
