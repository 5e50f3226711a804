import logging

from zoo.cli.options import Format
from zoo.cli.printing import json_line, print_table


def command(output_format: Format = "text") -> None:
    """List the models."""
    from zoo.registry.catalog import catalog

    entries = catalog().entries.values()
    if output_format == "json":
        for entry in entries:
            print(json_line({key: getattr(entry, key) for key in ("name", "task", "pretrained", "plugin")}))
    else:
        rows = [(entry.name, entry.task, "yes" if entry.pretrained else "no", entry.description) for entry in entries]
        print_table([("NAME", "TASK", "PRETRAINED", "DESCRIPTION"), *rows])
    for problem in catalog().problems:
        logging.getLogger("zoo").warning("warning: %s", problem)
