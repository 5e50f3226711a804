from zoo.cli.options import ModelName, open_model


def command(name: ModelName) -> None:
    """Fetch a model's weights and its parts', so that it then works offline."""
    open_model(name, "cpu", None).check_ready()
    print(f"{name} is ready.")
