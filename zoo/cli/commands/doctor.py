import platform
from contextlib import suppress
from importlib import metadata

import typer

from zoo.cli.printing import print_table
from zoo.errors import ZooError

LIBRARIES = ("plugzoo", "onnxruntime", "torch", "opencv-python-headless")


def command() -> None:
    """Check the install: devices, plugins and weights."""
    from zoo.formats import formats_for
    from zoo.parallel import cpu_count
    from zoo.registry.catalog import catalog
    from zoo.registry.sources import fetch_weights
    from zoo.runtime.devices import why_no_cuda, why_unusable

    known = catalog()
    problems = list(known.problems)
    for reference in (*known.architectures.values(), *known.tasks.values()):
        try:
            reference.resolve()
        except ZooError as error:
            problems.append(str(error))
    for name in known.tasks:
        with suppress(ZooError):  # It is listed already.
            formats_for(known.task(name), problems.append)
    for entry in known.entries.values():
        if entry.weights and not entry.weights.file.startswith(("https://", "hf://")):
            try:
                fetch_weights(entry.weights, entry.folder)
            except ZooError as error:
                problems.append(f"model '{entry.name}': {error}")

    rows = [("python", platform.python_version()), *((name, _version(name)) for name in LIBRARIES)]
    rows += [
        ("CPUs", str(cpu_count())),
        ("GPU", f"none: {reason}" if (reason := why_no_cuda() or why_unusable(0)) else "CUDA is usable"),
    ]
    rows += [(f"plugin {p.name}", f"{'FAILED' if p.error else 'ok'} ({p.distribution})") for p in known.plugins]
    print_table(rows)
    print("\n" + ("\n".join(f"problem: {problem}" for problem in dict.fromkeys(problems)) or "No problems."))
    raise typer.Exit(bool(problems))


def _version(distribution: str) -> str:
    return next((found.version for found in metadata.distributions(name=distribution)), "not installed")
