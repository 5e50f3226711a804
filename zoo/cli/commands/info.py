from typing import Annotated, Literal

import typer

from zoo.cli.options import Device, ModelName, Overrides, open_model, parse_overrides


def command(
    name: ModelName,
    output_format: Annotated[
        Literal["text", "yaml"], typer.Option("--format", help="yaml prints a registry entry.")
    ] = "text",
    device: Device = "auto",
    overrides: Overrides = None,
) -> None:
    """Print a model's card, in Markdown."""
    from zoo.registry.cards import model_card, registry_text

    model = open_model(name, device, overrides)
    print(registry_text(model, parse_overrides(overrides)) if output_format == "yaml" else model_card(model), end="")
