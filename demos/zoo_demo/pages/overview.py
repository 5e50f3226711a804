"""Every model, by task, with its card."""

from zoo import Entry, ZooError
from zoo.registry.catalog import catalog
from zoo_demo import markup


def overview_page(by_title: list[tuple[str, list[Entry]]]) -> None:
    parts = [markup.lead("Everything that is installed. Open a row for its card, metrics and training recipe.")]
    parts += [markup.problem(ZooError(problem)) for problem in catalog().problems]
    parts += [markup.cards(entries, title) for title, entries in by_title]
    markup.panel("".join(parts), "overview")
