"""Widgets for settings. Numbers are typed as text, which keeps large integers whole and lets a bad one be named."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import gradio as gr

from zoo import Entry, ZooError
from zoo.registry.catalog import catalog
from zoo_demo import markup

AUTO = "auto"
BOUNDS = {"minimum": "from", "exclusiveMinimum": "above", "maximum": "up to", "exclusiveMaximum": "below"}


class WholeNumber(NamedTuple):
    label: str
    least: int
    most: int
    default: int

    def box(self) -> gr.Textbox:
        return gr.Textbox(str(self.default), label=self.label, max_lines=1, min_width=80, interactive=True)

    def parse(self, text: str | None) -> int:
        with suppress(ValueError):
            if self.least <= (number := int(text or "")) <= self.most:
                return number
        raise ZooError(f"{self.label} must be a whole number from {self.least} to {self.most:,}.")


class Settings:
    """A widget for each choice, switch and number of an entry. Free text gets none, because it might name a file."""

    def __init__(self, entry: Entry) -> None:
        self.widgets: dict[str, gr.Dropdown | gr.Textbox] = {}
        #: For each dropdown, the value behind each caption.
        self._choices: dict[str, dict[str, Any]] = {}
        try:
            config_class = catalog().architecture(entry.architecture).config_class
        except ZooError as error:
            markup.panel(markup.problem(error))
            return
        whole = config_class.model_json_schema()
        with gr.Row(elem_classes="settings"):
            for key, schema in whole["properties"].items():
                if not entry.weights or key in config_class.outside_network:
                    kinds = [_resolved(kind, whole) for kind in schema.get("anyOf", [schema])]
                    self._add(key, kinds, entry.config.get(key, schema.get("default")))

    def changed(self, values: Sequence[str | None]) -> dict[str, Any]:
        """The settings that differ from the entry's, given the values of `widgets`."""
        return {
            key: self._choices[key][value] if key in self._choices else value.strip()
            for (key, widget), value in zip(self.widgets.items(), values, strict=True)
            if value and value.strip() and value != widget.value
        }

    def _add(self, key: str, kinds: list[dict[str, Any]], value: Any) -> None:
        shared: dict[str, Any] = {"label": key.replace("_", " ").capitalize(), "min_width": 130, "interactive": True}
        if all(choices := list(map(_choices, kinds))):
            self._choices[key] = {_caption(choice): choice for some in choices for choice in some}
            chosen = _caption(value) if _caption(value) in self._choices[key] else None
            self.widgets[key] = gr.Dropdown(list(self._choices[key]), value=chosen, filterable=False, **shared)
        elif all(kind.get("type") in ("integer", "number", "null") for kind in kinds):
            limits = " ".join(
                f"{word} {kind[name]:,}" for kind in kinds for name, word in BOUNDS.items() if name in kind
            )
            shown = "" if value is None else str(value)
            self.widgets[key] = gr.Textbox(shown, placeholder=AUTO, info=limits or None, max_lines=1, **shared)


def _resolved(kind: dict[str, Any], whole: dict[str, Any]) -> dict[str, Any]:
    """An `Enum` is described apart from the settings that use it."""
    resolved: dict[str, Any] = whole["$defs"][kind["$ref"].rpartition("/")[2]] if "$ref" in kind else kind
    return resolved


def _choices(kind: dict[str, Any]) -> list[Any]:
    if "const" in kind:
        return [kind["const"]]
    by_type: dict[Any, list[Any]] = {"boolean": [False, True], "null": [None]}
    return kind.get("enum") or by_type.get(kind.get("type"), [])


def _caption(choice: Any) -> str:
    return AUTO if choice is None else ("no", "yes")[choice] if isinstance(choice, bool) else str(choice)
