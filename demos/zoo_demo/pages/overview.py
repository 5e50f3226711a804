"""The catalogue: every model, by task."""

from html import escape

from zoo import Entry, Task, ZooError
from zoo.registry.catalog import catalog
from zoo.registry.status import hub_parts, status_of
from zoo.serving.model_cache import ModelCache
from zoo_demo import cards, markup
from zoo_demo.section import lead, title
from zoo_demo.shell import Shell

INTRODUCTION = "Models marked ready work at once, offline. Open a row for its code, scores and card."


def overview_page(cache: ModelCache, shell: Shell) -> None:
    entries = list(cache.entries.values())

    def catalogue() -> str:
        parts = [markup.lead(INTRODUCTION), *(markup.problem(ZooError(problem)) for problem in catalog().problems)]
        for name, task in cache.tasks.items():
            own = [entry for entry in entries if entry.task == name]
            parts.append(_section(title(name, task), task if isinstance(task, Task) else None, own))
        return "".join(parts)

    shell.keep_current(markup.panel(catalogue(), "overview"), entries, catalogue)


def _section(heading: str, task: Task | None, entries: list[Entry]) -> str:
    folded = hub_parts()
    parts = [entry for entry in entries if entry.name in folded]
    presets = [entry for entry in entries if entry not in parts and status_of(entry).state == "to train"]
    others = [entry for entry in entries if entry not in parts + presets]
    html = f"<h2>{escape(heading)}</h2>{markup.lead(lead(task)) if task else ''}"
    html += cards.rows(task, others + presets, actions=True)
    if parts:
        html += markup.folded(f"Parts of pipelines from the hub ({len(parts)})", cards.rows(task, parts, actions=True))
    return f"<section>{html}</section>"
