"""The demo's HTML. Whatever comes from a user, a model or a registry is escaped here."""

import heapq
import re
from collections.abc import Iterable
from html import escape

import gradio as gr
from markdown_it import MarkdownIt
from rich.cells import cell_len

from zoo import Entry, ZooError
from zoo.registry.cards import entry_card
from zoo.results import Classification
from zoo_demo.look import STATIC

BARS = 5
MARKDOWN = MarkdownIt("js-default")  # With tables, and without raw HTML.


def panel(html: str = "", name: str = "") -> gr.HTML:
    return gr.HTML(html, apply_default_css=False, js_on_load=None, elem_classes=["panel", *name.split()])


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


def how_to_train(entry: Entry, data_layout: str) -> str:
    data = "" if entry.recipe else " DATA"
    needs = f"Data: {entry.recipe.data}. {entry.recipe.data_help}" if entry.recipe else f"DATA is {data_layout}."
    name = escape(entry.name)
    run = f"runs/my-{name}"  # The folder's name becomes the entry's, which must be a new one.
    return (
        f'<div class="notice untrained"><p><b>{name}</b> comes without weights. Train it:</p>'
        f"<pre>zoo train {name}{data} --out {run}</pre><p>{escape(needs)}</p><p>Then bring the run here:</p>"
        f"<pre>zoo info {run} --format yaml &gt; mine.yaml\nZOO_REGISTRY=mine.yaml zoo demo</pre></div>"
    )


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
    return f'<div class="answers">{"".join(answers)}</div>'


def cards(entries: Iterable[Entry], heading: str = "") -> str:
    """A row for each model, which opens to its card."""
    rows = "".join(
        f"<details><summary><b>{escape(entry.name)}</b><span>{escape(entry.description)}</span>"
        f"{_headline(entry)}</summary>"
        f'<div class="card">{MARKDOWN.render(entry_card(entry))}</div></details>'
        for entry in entries
    )
    return f'<section class="cards"><h2>{escape(heading)}</h2><div>{rows}</div></section>' if rows else ""


def _headline(entry: Entry) -> str:
    for data, scores in entry.metrics.items():
        for metric, value in scores.items():
            return f"<em>{escape(metric)} {value:.4g} <small>{escape(data)}</small></em>"
    return "<em>ready</em>" if entry.pretrained else '<em class="untrained">to train</em>'
