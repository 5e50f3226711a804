"""A model as a row that says what it is and whether it works at once, and opens to code and its card."""

import json
import shlex
from collections.abc import Iterable
from html import escape

import gradio as gr
from markdown_it import MarkdownIt

from zoo import Entry, Generator, Task
from zoo.registry.cards import entry_card
from zoo.registry.status import plain_scores, status_of
from zoo_demo import markup
from zoo_demo.section import Section
from zoo_demo.shell import EVENT

MARKDOWN = MarkdownIt("js-default")  # With tables, and without raw HTML.


def about(section: Section, choice: gr.Dropdown | gr.CheckboxGroup) -> None:
    """A panel with the rows of the chosen models."""

    def describe(chosen: str | list[str]) -> str:
        names = [chosen] if isinstance(chosen, str) else chosen
        return rows(section.task, map(section.cache.entry, names))

    panel = markup.panel(describe(choice.value))
    for listen in (choice.change, section.shell.downloaded):
        listen(describe, choice, panel, **EVENT)


def rows(task: Task | None, entries: Iterable[Entry], *, actions: bool = False) -> str:
    """`task` is None if it does not load. `actions` adds a link to try each model, or a button to download it."""
    html = "".join(_row(task, entry, actions) for entry in entries)
    return f'<div class="cards">{html}</div>' if html else ""


def _row(task: Task | None, entry: Entry, actions: bool) -> str:
    status, scores = status_of(entry), plain_scores(entry)
    facts = " · ".join(filter(None, [status.size_text, *scores[:1]]))
    head = (
        f'<b>{escape(entry.name)}</b><em class="{status.state.replace(" ", "-")}">{status.state}</em>'
        f"<small>{escape(facts)}</small><span>{escape(entry.description)}</span>"
    )
    body = action = ""
    if task and status.state == "to train":
        body = markup.how_to_train(entry, task.data_layout)
    elif task:
        body = _code(task, entry)
        action = markup.download_button(entry) if status.state == "download" else markup.try_link(entry)
    if scores:
        body += f"<h3>Scores</h3><ul>{''.join(f'<li>{escape(score)}</li>' for score in scores)}</ul>"
    body += markup.folded("Model card", f'<div class="card">{MARKDOWN.render(entry_card(entry))}</div>')
    return f'<div class="model"><details><summary>{head}</summary>{body}</details>{action * actions}</div>'


def _code(task: Task, entry: Entry) -> str:
    if task.name == Generator.task_name:
        shell, call = ["generate", entry.name, "--count", "100", "--out", "samples"], 'generate(100, "samples")'
    else:
        given = "Some text" if task.input_kind == "text" else "image.png"
        shell, call = ["predict", entry.name, given], f'predict("{given}")'
    python = f"import zoo\nprint(zoo.load({json.dumps(entry.name, ensure_ascii=False)}).{call})"
    return markup.copyable(python, "Python") + markup.copyable(shlex.join(["zoo", *shell]), "Shell")
