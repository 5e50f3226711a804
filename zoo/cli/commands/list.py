import logging
from typing import Annotated

import typer

from zoo.cli.options import Format
from zoo.cli.printing import json_line, print_table
from zoo.errors import ZooError, suggestion


def command(
    task: Annotated[str | None, typer.Option(help="Only the models of this task.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Also the parts of pipelines from the hub.")] = False,
    output_format: Format = "text",
) -> None:
    """List the models: whether each works at once, its size and its headline score."""
    from zoo.registry.catalog import catalog
    from zoo.registry.status import hub_parts, plain_scores, status_of

    log, tasks = logging.getLogger("zoo"), catalog().tasks
    if task is not None and task not in tasks:
        raise ZooError(f"No task named '{task}'.{suggestion(task, tasks)} The tasks: {', '.join(tasks)}.")
    entries = [entry for entry in catalog().entries.values() if task in (None, entry.task)]
    folded = set() if every or task or output_format == "json" else hub_parts()
    rows = [("NAME", "TASK", "STATE", "SIZE", "SCORE", "DESCRIPTION")]
    for entry in (entry for entry in entries if entry.name not in folded):
        status, score = status_of(entry), next(iter(plain_scores(entry)), None)
        if output_format == "json":
            fields = {key: getattr(entry, key) for key in ("name", "task", "pretrained", "plugin")}
            print(json_line(fields | vars(status) | {"score": score}))
        rows.append((entry.name, entry.task, status.state, status.size_text or "-", score or "-", entry.description))
    if output_format == "text":
        print_table(rows)
    if folded:
        print(f"({len(folded)} parts of these pipelines are not shown: zoo list --all)")
    for problem in catalog().problems:
        log.warning("warning: %s", problem)
