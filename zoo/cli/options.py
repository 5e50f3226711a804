"""The arguments that several commands share."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from zoo.errors import ZooError

if TYPE_CHECKING:
    from zoo.models.base import Model

ModelName = Annotated[str, typer.Argument(metavar="MODEL", help="A name, a saved file, a run folder or hf://org/repo.")]
Device = Annotated[str, typer.Option(help="auto, cpu, cuda, cuda:N or mps.")]
Overrides = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Override a setting.")]
Format = Annotated[Literal["text", "json"], typer.Option("--format", help="json prints JSON Lines.")]
Seed = Annotated[int, typer.Option(min=0)]
Encoding = Annotated[str | None, typer.Option(help="Of the data's text files; by default it is recognised.")]
TextColumn = Annotated[str | None, typer.Option(help="The column of a table that holds the text.")]
LabelColumn = Annotated[str | None, typer.Option(help="The column of a table that holds the label.")]

LOOPBACK = "127.0.0.1"
UPLOAD_MEGABYTES = 50
Host = Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
UploadLimit = Annotated[float, typer.Option(min=0.01, metavar="MB", help="The largest upload.")]


def parse_overrides(pairs: list[str] | None) -> dict[str, Any]:
    """Values stay text for the config to convert, so that allowlist=007 keeps its zeros."""
    import yaml

    overrides: dict[str, Any] = {}
    for pair in pairs or ():
        key, equals, text = pair.partition("=")
        if not equals:
            raise ZooError(f"--set takes KEY=VALUE, not '{pair}'.")
        structured = text == "null" or text[:1] + text[-1:] in ("[]", "{}")
        try:
            overrides[key.replace("-", "_")] = yaml.safe_load(text) if structured else text
        except yaml.YAMLError:
            raise ZooError(f"--set {key}: '{text}' is not a list or mapping in YAML.") from None
    for reserved in overrides.keys() & {"device", "pretrained", "model"}:
        raise ZooError(f"'{reserved}' is not a setting for --set; see the command's --help.")
    return overrides


def open_model(name: str, device: str, pairs: list[str] | None) -> "Model[Any]":
    from zoo.registry.loading import load

    return load(name, device=device, **parse_overrides(pairs))
