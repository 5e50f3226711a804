"""Every model, by task, with its card."""

from zoo.errors import ZooError
from zoo.registry.catalog import catalog
from zoo.schema import Entry
from zoo_demo import markup
from zoo_demo.section import title


def overview_page(by_task: dict[str, list[Entry]]) -> None:
    parts = [markup.lead("Everything that is installed. Open a row for its card, metrics and training recipe.")]
    parts += [markup.problem(ZooError(problem)) for problem in catalog().problems]
    parts += [markup.cards(entries, title(task)) for task, entries in by_task.items()]
    markup.panel("".join(parts), "overview")
