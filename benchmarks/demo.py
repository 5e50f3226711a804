"""The demo in Chromium, from handing over one input to seeing its result, beside the library call."""

from pathlib import Path
from shutil import which
from statistics import mean
from typing import Any

from playwright.sync_api import Page, expect, sync_playwright
from processes import heading, listening, peak_megabytes, row, seconds
from usual_inputs import inputs_for, parser_for, skipping, trained

import zoo
from zoo.tasks.classification import Classifying
from zoo_demo.section import title

#: How many the page of generators draws at first.
SAMPLES = 12
#: Gives the seconds from now until a result is next drawn. Those on show are emptied, so that an equal one counts.
STOPWATCH = """tab => {
    const shown = () => [...tab.querySelectorAll(".summary, .verdict")].some(part => part.textContent);
    tab.querySelectorAll(".summary, .verdict").forEach(part => part.textContent = "");
    let started;
    for (const event of ["change", "keydown", "click"]) {
        tab.addEventListener(event, () => started = performance.now(), true);
    }
    window.taken = new Promise((done, fail) => {
        const check = () => shown() && done((performance.now() - started) / 1000);
        new MutationObserver(check).observe(tab, {childList: true, characterData: true, subtree: true});
        setTimeout(fail, 300000, "No result came.");
    });
}"""


def open_tab(page: Page, model: zoo.Model[Any]) -> Any:
    page.get_by_role("tab", name=title(model.task_name), exact=True).click()
    tab = page.get_by_role("tabpanel")
    if isinstance(model.task, Classifying):
        expect(tab.get_by_role("checkbox").first).to_be_visible()
        for box in tab.get_by_role("checkbox").all():
            box.uncheck()
        tab.get_by_role("checkbox", name=model.name, exact=True).check()
    else:
        tab.locator(".controls input").first.click()
        page.get_by_role("option", name=model.name, exact=True).click()
        page.keyboard.press("Escape")
    return tab


def answered(tab: Any, model: zoo.Model[Any], given: str) -> float:
    tab.page.wait_for_timeout(500)  # For the last event's remains.
    tab.evaluate(STOPWATCH)
    if model.task.input_kind == "image":
        tab.locator(".drop-zone input").set_input_files(given)
    elif isinstance(model, zoo.Generator):
        tab.get_by_label("Seed").fill(given)
        tab.get_by_role("button", name="Generate").click()
    else:
        tab.get_by_role("textbox").first.fill(given)
        tab.get_by_role("textbox").first.press("Enter")
    return tab.page.evaluate("taken")


def measure(page: Page, name: str, file: Path | None, data: Path) -> tuple[str, ...]:
    model = zoo.load(name)
    model.check_ready()
    inputs, call = [str(file)] if file else inputs_for(model, data)[:3], model.predict
    if isinstance(model, zoo.Generator):
        inputs, call = ["1", "2", "3"], lambda seed: model.generate(SAMPLES, seed=int(seed))
    tab = open_tab(page, model)
    first, *later = (answered(tab, model, given) for given in inputs)
    library = mean([seconds(call, given) for given in inputs][-2:])
    return (
        f"`{name}`",
        file.name if file else "",
        f"{first:.2f}",
        f"{mean(later):.2f}" if later else "",
        f"{library:.3f}",
    )


def main() -> None:
    parser = parser_for(__doc__, trained())
    parser.add_argument("--files", nargs="+", type=Path, default=[], help="further inputs for ocr")
    options = parser.parse_args()
    heading("model", "input", "first, s", "next, s", "Python, s", "server's peak so far, MB")
    with listening("demo") as (server, port), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=which("chromium") or which("chromium-browser"))
        for name, file in [*((name, None) for name in options.models), *(("ocr", file) for file in options.files)]:
            with skipping(name), browser.new_page() as page:
                page.goto(f"http://127.0.0.1:{port}")
                row(*measure(page, name, file, options.data), round(peak_megabytes(server)))


if __name__ == "__main__":
    main()
