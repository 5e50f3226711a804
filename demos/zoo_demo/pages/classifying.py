"""Classifiers, side by side. The one that suits the input leads, and those that do not are marked."""

from collections import Counter
from typing import NamedTuple

import gradio as gr

from zoo import Classifier, Entry, ZooError
from zoo.registry.catalog import catalog
from zoo.registry.discovery import BUILT_IN
from zoo.registry.status import status_of
from zoo.results import Classification
from zoo.serving.inputs import Input
from zoo_demo import cards, markup
from zoo_demo.answers import AnswerArea
from zoo_demo.intake import Given, Intake
from zoo_demo.section import Section, blaming

#: Of the built-in models, and of the others.
SHOWN_AT_FIRST = 2
#: A model does not suit an input below this suitability, or below this share of that of one that disagrees.
LEAST_SUITABILITY, LEAST_SHARE = 0.5, 0.9


class Answer(NamedTuple):
    entry: Entry
    html: str
    note: str = ""
    label: str | None = None
    suitability: float | None = None


def classifying_page(section: Section) -> None:
    def answer(given: Given, names: list[str]) -> str:
        if isinstance(given, ZooError):
            return markup.problem(given)
        if not names:
            return markup.waiting("Choose at least one model.")
        answers = [_answer(section, section.cache.entry(name), given) for name in names]
        quote = markup.lead(markup.excerpt(given.name)) if given and isinstance(given.content, str) else ""
        return quote + _ranked(answers)

    with gr.Row():
        with gr.Column(elem_classes="controls"):
            intake = Intake(section, sketchpad=True, action="Classify")
        with gr.Column(elem_classes="results"):
            first = _varied(section.entries)
            area = AnswerArea(answer(None, first))
            choice = gr.CheckboxGroup(section.choices, value=first, label="Models", elem_classes="model-choice")
            section.register(choice)
            cards.about(section, choice)
    intake.feed(area, answer, choice)


def _answer(section: Section, entry: Entry, given: Input | None) -> Answer:
    if obstacle := markup.obstacle(section.task, entry):
        return Answer(entry, obstacle)
    if given is None:
        return Answer(entry, markup.waiting("The answer appears here."))
    try:
        with blaming(entry.name):
            model = section.open(entry.name)
            result, seconds, _ = section.predict(model, given)
            if not isinstance(result, Classification):
                return Answer(entry, markup.summary(str(result)), markup.duration(seconds))
            if not result.label:
                return Answer(entry, markup.nothing_found())
            suitability = model.suitability(given.content) if isinstance(model, Classifier) else None
    except ZooError as error:
        return Answer(entry, markup.problem(error))
    return Answer(entry, markup.probabilities(result), markup.duration(seconds), result.label, suitability)


def _ranked(answers: list[Answer]) -> str:
    """Models that cannot tell their suitability come between those that suit and those that do not."""
    ranked = sorted(answers, key=lambda one: -(LEAST_SUITABILITY if one.suitability is None else one.suitability))
    best = ranked[0]

    def suits(answer: Answer) -> bool:
        rival = 0 if answer.label == best.label else best.suitability or 0
        return answer.suitability is None or answer.suitability >= max(LEAST_SUITABILITY, LEAST_SHARE * rival)

    ranked.sort(key=suits, reverse=True)
    return markup.side_by_side(
        markup.answer(one.entry, one.html if suits(one) else markup.unsuited(one.html), one.note) for one in ranked
    )


def _varied(entries: list[Entry]) -> list[str]:
    """The first models that work at once, from different plugins where there are several."""
    seen: Counter[str] = Counter()
    ranks: dict[bool, dict[str, int]] = {False: {}, True: {}}
    for entry in [entry for entry in entries if status_of(entry).state == "ready"] or entries[:1]:
        built_in = catalog().architectures[entry.architecture].plugin.distribution == BUILT_IN
        own = built_in and (entry.weights.file.startswith("package://") if entry.weights else entry.ready)
        ranks[own][entry.name] = seen[entry.plugin]
        seen[entry.plugin] += 1
    return [name for group in ranks.values() for name in sorted(group, key=group.__getitem__)[:SHOWN_AT_FIRST]]
