"""The fonts and text that the generators train from: `python -m zoo_synth.assets` installs them."""

import os
from pathlib import Path

import platformdirs


def default_folder() -> Path:
    """Where the assets are installed to and read from."""
    return Path(os.environ.get("ZOO_SYNTH_ASSETS") or Path(platformdirs.user_cache_dir("plugzoo")) / "synth")
