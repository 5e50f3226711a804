"""The demo's HTML. Whatever comes from a user, a model or a registry is escaped here."""

import heapq
import re
import shlex
from collections.abc import Iterable
from html import escape
from pathlib import Path
from urllib.parse import quote

import gradio as gr
from rich.cells import cell_len

from zoo import Entry, Task, ZooError
from zoo.registry.status import status_of
from zoo.results import Classification
from zoo_demo.expiry import KEEP_SECONDS
from zoo_demo.look import STATIC

BARS = 5
#: The most characters of a text that are quoted.
EXCERPT = 60


def panel(html: str = "", name: str = "", element_id: str | None = None) -> gr.HTML:
    classes = ["panel", *name.split()]
    return gr.HTML(html, apply_default_css=False, js_on_load=None, elem_classes=classes, elem_id=element_id)


def masthead(models: int) -> str:
    icon = (STATIC / "icon.svg").read_text("utf-8")
    return (
        f'<header class="masthead">{icon}<h1>plugzoo</h1><p>Read and classify text, offline.</p>'
        f"<span>{models} models installed</span></header>"
    )


def lead(text: str) -> str:
    return f'<p class="lead">{escape(text)}</p>'


def waiting(text: str) -> str:
    return f'<div class="waiting">{escape(text)}</div>'


def problem(error: ZooError) -> str:
    message = re.sub("`(zoo [^`]+)`", r"<code>\1</code>", escape(str(error)))
    return f'<div class="notice problem" role="alert">{message}</div>'


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{max(1, round(seconds * 1000))} ms"


def summary(*facts: str) -> str:
    return f'<p class="summary" role="status">{" · ".join(map(escape, facts))}</p>'


def excerpt(text: str) -> str:
    return f"“{text[:EXCERPT]}{'…' * (len(text) > EXCERPT)}”"


def nothing_found() -> str:
    return '<div class="notice" role="status">Nothing was found.</div>'


def folded(caption: str, html: str) -> str:
    return f'<details class="folded"><summary>{escape(caption)}</summary>{html}</details>'


def copyable(text: str, name: str) -> str:
    return (
        f'<div class="copyable"><span>{name}</span>'
        f'<button type="button" aria-label="Copy: {name}" aria-live="polite">Copy</button>'
        f'<pre tabindex="0" role="region" aria-label="{name}"><code>{escape(text)}</code></pre></div>'
    )


def _address(file: str) -> str:
    return f"gradio_api/file={quote(file)}"


def _picture(file: str, description: str) -> str:
    """It opens at its full size."""
    return f'<a href="{_address(file)}" target="_blank"><img src="{_address(file)}" alt="{escape(description)}"></a>'


def pictures(files: list[str], name: str) -> str:
    shown = "".join(_picture(file, f"Picture {number} of {name[:EXCERPT]}") for number, file in enumerate(files, 1))
    return f'<div class="pictures">{shown}</div>' if shown else ""


def figure(file: str, label: str) -> str:
    caption = f'<figcaption tabindex="{0 if len(label) > EXCERPT else -1}">{escape(label)}</figcaption>'
    return f"<figure>{_picture(file, f'Sample: {label[:EXCERPT]}')}{caption}</figure>"


def downloads(files: dict[str, str]) -> str:
    """A link for each caption and file."""
    links = "".join(
        f'<a class="action" href="{_address(file)}" download="{escape(Path(file).name)}">{escape(caption)}</a>'
        for caption, file in files.items()
    )
    note = f"<small>Downloads expire after {KEEP_SECONDS // 60} minutes.</small>"
    return f'<div class="downloads">{links}{note}</div>'


def pointer(name: str, task: Task) -> str:
    link = f'<a href="#" data-tab="{escape(task.name)}">{escape(task.title)}</a>'
    return (
        f'<div class="notice advice" role="status">{escape(name)} is not what this tab reads. Try it in {link}.</div>'
    )


def try_link(entry: Entry) -> str:
    name = escape(entry.name)
    where = f'data-tab="{escape(entry.task)}" data-model="{name}"'
    return f'<a class="action" href="#" {where} aria-label="Try {name}">Try</a>'


def download_button(entry: Entry) -> str:
    name = escape(entry.name)
    return f'<button class="action" type="button" data-download="{name}" aria-label="Download {name}">Download</button>'


def obstacle(task: Task, entry: Entry) -> str | None:
    """What has to be done before the model works, if anything."""
    status = status_of(entry)
    if status.state == "download":
        size = f" ({status.size_text})" if status.size else ""
        about = f"<b>{escape(entry.name)}</b> is not on this machine yet{size}. Only this button contacts another host."
        return f'<div class="notice advice"><p>{about}</p>{download_button(entry)}</div>'
    return how_to_train(entry, task.data_layout) if status.state == "to train" else None


def how_to_train(entry: Entry, data_layout: str) -> str:
    needs = f"Data: {entry.recipe.data}. {entry.recipe.data_help}" if entry.recipe else f"DATA is {data_layout}."
    run = shlex.quote(f"runs/my-{entry.name}")  # The folder's name becomes the entry's, which must be a new one.
    train = f"zoo train {shlex.quote(entry.name)}{'' if entry.recipe else ' DATA'} --out {run}"
    bring = f"zoo info {run} --format yaml > mine.yaml\nZOO_REGISTRY=mine.yaml zoo demo"
    return (
        f'<div class="notice advice"><p><b>{escape(entry.name)}</b> comes without weights. {escape(needs)}</p>'
        f"{copyable(train, 'Train it')}{copyable(bring, 'Then bring it here')}</div>"
    )


def unsuited(html: str) -> str:
    return '<p class="unsuited">This does not look like its kind of input.</p>' + folded("Show its guess", html)


def probabilities(result: Classification) -> str:
    best = heapq.nlargest(BARS, result.scores.items(), key=lambda item: item[1])
    bars = "".join(
        f'<li><span>{escape(label)}</span><i><b style="width:{score:.1%}"></b></i><data>{score:.1%}</data></li>'
        for label, score in best
    )
    verdict = f'<p class="verdict" style="--columns:{cell_len(result.label) or 1}">{escape(result.label)}</p>'
    return f'{verdict}<ol class="bars">{bars}</ol>'


def answer(entry: Entry, body: str, note: str = "") -> str:
    return (
        f'<article class="answer"><header><h3>{escape(entry.name)}</h3><span>{escape(note)}</span></header>'
        f'{body}<p class="about">{escape(entry.description)}</p></article>'
    )


def side_by_side(answers: Iterable[str]) -> str:
    return f'<div class="answers" aria-live="polite">{"".join(answers)}</div>'
