from pathlib import Path
from typing import Annotated

import typer

from zoo.cli.options import ModelName, Overrides, open_model
from zoo.errors import ZooError


def command(
    name: ModelName,
    out: Annotated[Path | None, typer.Option(help="A new or empty folder for the weights and the card.")] = None,
    licence: Annotated[str | None, typer.Option("--licence", "--license", help="Such as apache-2.0.")] = None,
    upload: Annotated[
        str | None, typer.Option(metavar="ORG/REPO", help="Upload the folder. Without --out, MODEL is that folder.")
    ] = None,
    public: Annotated[bool, typer.Option("--public", help="A new repository is private without this.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Upload to a repository that exists.")] = False,
    overrides: Overrides = None,
) -> None:
    """Write a folder for the Hugging Face Hub, and upload it if asked."""
    from zoo.registry import publishing

    if not out and (not upload or licence or overrides):
        raise ZooError("Name the folder to write: --out FOLDER")
    if upload:
        publishing.check_repository(upload)
    elif public or force:
        raise ZooError("--public and --force go with --upload ORG/REPO.")
    folder = (out or Path(name)).expanduser()
    if out:
        model = open_model(name, "cpu", overrides)
        # The scores on record are those of the model without the overrides.
        publishing.write_folder(model, folder, repository=upload, licence=licence, scores=not overrides)
        print(folder)
    if upload:
        publishing.upload(folder, upload, public=public, update=force)
        print(f"hf://{upload}")
