"""`zoo publish`: a folder as the Hugging Face Hub takes it, and its upload."""

import json
import logging
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

from zoo.errors import ZooError, require_extra
from zoo.files import claim_folder, without_folders, write_atomically
from zoo.models.base import Model
from zoo.registry.cards import entry_of, hub_card
from zoo.registry.catalog import catalog
from zoo.registry.sources import HUB_FILE, checksum
from zoo.schema import WeightsSource
from zoo.weights import Weights, read_weights

CARD = "README.md"


def write_folder(
    model: Model[Any], folder: Path, *, repository: str | None = None, licence: str | None = None, scores: bool = True
) -> None:
    """Weights and a card. Without `scores`, the card leaves out those of the model's entry or run."""
    model.require("save")
    entry, weights = entry_of(model), _without_paths(model.to_weights())
    claim_folder(folder)
    weights.write(folder / HUB_FILE)
    licence = licence or (entry.weights.licence if entry.weights else "unspecified")
    is_public = bool(entry.weights and entry.weights.file.startswith("package://"))
    changes = {
        "name": repository.rpartition("/")[2] if repository else folder.resolve().name,
        "weights": WeightsSource(file=HUB_FILE, sha256=checksum(folder / HUB_FILE), licence=licence),
        "config": weights.config,
        "recipe": entry.recipe if is_public else None,  # A user's recipe names their data.
        "metrics": entry.metrics if scores else {},
    }
    write_atomically(folder / CARD, hub_card(model, entry.model_copy(update=changes), repository).encode())


def _without_paths(weights: Weights) -> Weights:
    """Settings that name the user's files go back to their defaults, in every part."""
    config_class = catalog().architecture(weights.architecture).config_class
    schema, config = config_class.model_json_schema()["properties"], {}
    for key, value in weights.config.items():
        takes_paths = '"format": "path"' in json.dumps(schema.get(key))
        is_path = takes_paths and value and str(value) not in catalog().entries
        if not is_path and without_folders(value) == value:
            config[key] = value
        elif key in config_class.outside_network:
            logging.getLogger("zoo").warning("warning: '%s' names a file of yours, so it gets its default.", key)
        else:
            raise ZooError(f"The setting '{key}' names a file that others will not have, so this cannot be published.")
    shared = replace(weights, config=config, parts={name: _without_paths(one) for name, one in weights.parts.items()})
    return replace(shared, graph=shared.graph and replace(shared.graph, source=shared.digest()))


def check_repository(repository: str) -> None:
    require_extra("hub", "Uploading", "huggingface_hub")
    from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

    try:
        validate_repo_id(repository)
        _, _ = repository.split("/")
    except ValueError:
        raise ZooError(f"'{repository:.100}' cannot name a repository. Write it as org/repo.") from None


def upload(folder: Path, repository: str, *, public: bool = False, update: bool = False) -> None:
    """The weights and the card, in one commit, and nothing else that lies in `folder`."""
    from huggingface_hub import HfApi

    if not ((folder / HUB_FILE).is_file() and (folder / CARD).is_file()):
        raise ZooError(f"{folder} is not a folder that `zoo publish` wrote. Write one: add --out FOLDER.")
    read_weights(folder / HUB_FILE)
    hub, again = HfApi(), ["zoo", "publish", str(folder), "--upload", repository, *["--public"] * public]
    try:
        if not update and hub.repo_exists(repository):
            raise ZooError(f"{repository} exists. To replace its model and card: {shlex.join(again)} --force")
        hub.create_repo(repository, private=not public, exist_ok=update)
        update = True
        hub.upload_folder(repo_id=repository, folder_path=folder, allow_patterns=[HUB_FILE, CARD])
    except ZooError:
        raise
    except Exception as error:  # The client's errors share no base class.
        reason, command = " ".join(str(error).split())[:400].rstrip("."), shlex.join(again + ["--force"] * update)
        raise ZooError(f"Cannot upload: {reason}. Log in with `hf auth login` if need be, then: {command}") from None
