"""Where a part's two files are. Listing the models imports this, so it stays light."""

import os
from pathlib import Path

from zoo import split_hub_address

GRAPH, SETTINGS = "inference.onnx", "inference.yml"
FOLDER_VARIABLE = "ZOO_PPOCR_FOLDER"


def local_copy(repository: str, folder: str | Path | None) -> Path | None:
    """The folder that stands in for the hub's repository, if the user has named one."""
    if not (chosen := folder or os.environ.get(FOLDER_VARIABLE)):
        return None
    root = Path(chosen).expanduser().absolute()
    own = root / split_hub_address(repository)[0].partition("/")[2]
    return root if (root / GRAPH).is_file() and not (own / GRAPH).is_file() else own
