"""Classifiers, side by side."""

from collections import Counter

import gradio as gr

from zoo import Entry, ZooError
from zoo.registry.catalog import catalog
from zoo.registry.discovery import BUILT_IN
from zoo.results import Classification
from zoo_demo import markup
from zoo_demo.intake import EVENT, Given, Intake
from zoo_demo.section import Section, blaming

SHOWN_AT_FIRST = 2


def classifying_page(section: Section) -> None:
    def entries(names: list[str]) -> list[Entry]:
        return [section.cache.entry(name) for name in names]

    def show(given: Given, names: list[str]) -> str:
        if isinstance(given, ZooError):
            return markup.problem(given)
        if not names:
            return markup.waiting("Choose at least one model.")
        return markup.side_by_side(_answer(section, entry, given) for entry in entries(names))

    def describe(names: list[str]) -> str:
        return markup.cards(entries(names), "About these models")

    first = _varied(section.entries)
    with gr.Row():
        with gr.Column(elem_classes="controls"):
            intake = Intake(section, sketchpad=True, action="Classify")
        with gr.Column(elem_classes="results"):
            choice = gr.CheckboxGroup(section.choices, value=first, label="Models", elem_classes="model-choice")
            answers = markup.panel(show(None, first))
            about = markup.panel(describe(first))
    intake.feed(show, choice, [answers])
    choice.change(describe, choice, about, show_progress="hidden", **EVENT)


def _answer(section: Section, entry: Entry, given: Given) -> str:
    if not entry.pretrained:
        return markup.answer(entry, markup.how_to_train(entry, section.task.data_layout))
    if given is None or isinstance(given, ZooError):
        return markup.answer(entry, markup.waiting("The answer appears here."))
    try:
        with blaming(entry.name):
            result, seconds, _ = section.predict(section.open(entry.name), given)
    except ZooError as error:
        return markup.answer(entry, markup.problem(error))
    body = markup.probabilities(result) if isinstance(result, Classification) else markup.lead(str(result))
    return markup.answer(entry, body, markup.duration(seconds))


def _varied(entries: list[Entry]) -> list[str]:
    """The first trained models, from different plugins where there are several. A third party's come first."""
    seen: Counter[str] = Counter()
    ranks = {}
    for entry in [entry for entry in entries if entry.pretrained] or entries[:1]:
        built_in = catalog().architectures[entry.architecture].plugin.distribution == BUILT_IN
        ranks[entry.name] = seen[entry.plugin], built_in
        seen[entry.plugin] += 1
    return sorted(ranks, key=ranks.__getitem__)[:SHOWN_AT_FIRST]
