"""Any task's page: the result's pictures, its text and its files."""

from contextlib import suppress
from itertools import islice

import gradio as gr

from zoo import Task, ZooError
from zoo.results import Result
from zoo.serving.inputs import Input
from zoo_demo import cards, markup
from zoo_demo.answers import AnswerArea
from zoo_demo.downloads import offered, write_download
from zoo_demo.intake import Given, Intake
from zoo_demo.pictures import as_file
from zoo_demo.section import Section, blaming

MAX_PICTURES = 10


def predicting_page(section: Section) -> None:
    def answer(given: Given, name: str) -> str:
        if obstacle := markup.obstacle(section.task, section.cache.entry(name)):
            return obstacle
        if given is None:
            return markup.waiting("The result appears here. Try one of the examples.")
        if isinstance(given, ZooError):
            return markup.problem(given)
        try:
            with blaming(name):
                return _answer(section, given, name)
        except ZooError as error:
            return markup.problem(error) + _tab_that_opens(section, given)

    with gr.Row():
        with gr.Column(elem_classes="controls"):
            choice = section.chooser()
            intake = Intake(section)
        with gr.Column(elem_classes="results"):
            area = AnswerArea(answer(None, choice.value))
            cards.about(section, choice)
    intake.feed(area, answer, choice)


def _answer(section: Section, given: Input, name: str) -> str:
    result, seconds, bad_pages = section.predict(section.open(name), given)
    facts = [given.name if isinstance(given.content, bytes) else markup.excerpt(given.name), *result.part_counts()]
    facts += [*filter(None, [result.warning()]), f"{name} took {markup.duration(seconds)}"]
    if len(result.by_page()) > MAX_PICTURES:
        facts.append(f"the first {MAX_PICTURES} pages are pictured")
    text = markup.copyable(str(result), "Result") if str(result).strip() else markup.nothing_found()
    pictures = markup.pictures(_pictures(section, given, result), given.name)
    html = markup.summary(*facts) + (markup.problem(bad_pages) if bad_pages else "")
    html += (pictures + text if section.task.picture_first else text + pictures) + _downloads(section, given, result)
    better = section.cache.tasks.get(section.task.better_task(given.content, result) or "")
    if isinstance(better, Task):
        return markup.pointer(given.name, better) + markup.folded("Show the answer anyway", html)
    return html


def _tab_that_opens(section: Section, given: Input) -> str:
    """A pointer to a task of pages, for a document that was given where one image was wanted."""
    paged = next((task for task in section.cache.tasks.values() if isinstance(task, Task) and task.paged), None)
    if not paged or not isinstance(given.content, bytes) or _opens(section.task, given) or not _opens(paged, given):
        return ""
    return markup.pointer(given.name, paged)


def _opens(task: Task, given: Input) -> bool:
    with suppress(ZooError), blaming(task.name):
        task.open(given.content, False)[0]()
        return True
    return False


def _pictures(section: Section, given: Input, result: Result) -> list[str]:
    """The task's pictures of the result or, if it has none, the input."""
    if section.task.has_pictures:
        images = section.task.pictures(given.content, result)
    else:
        images = (load() for load in section.task.open(given.content, True))
    return [as_file(image, section.folder) for image in islice(images, MAX_PICTURES) if getattr(image, "ndim", 0) == 3]


def _downloads(section: Section, given: Input, result: Result) -> str:
    files, problems = {}, ""
    for kind in offered(section.task):
        try:
            with blaming(f"The format {kind.name}"):
                files[kind.caption or kind.name] = write_download(kind, section.task, given, result, section.folder)
        except ZooError as error:  # One format's failure leaves the others.
            problems += markup.problem(given.named_in(error))
    return markup.downloads(files) + problems
