"""What the tabs share: links to a model, and downloading one."""

import subprocess
import sys
from collections.abc import Callable
from typing import Any

import gradio as gr

from zoo import Entry
from zoo.registry.status import status_of
from zoo.serving.model_cache import ModelCache
from zoo_demo.look import STATIC

#: For events that show no progress of Gradio's, and of which none may be dropped.
EVENT: dict[str, Any] = {"api_visibility": "private", "trigger_mode": "multiple", "show_progress": "hidden"}


class Shell:
    """An unseen component that turns clicks anywhere on the page into Gradio events."""

    def __init__(self, blocks: gr.Blocks, cache: ModelCache) -> None:
        self._blocks, self._cache = blocks, cache
        self._events = gr.HTML(html_template="", js_on_load=(STATIC / "shell.js").read_text("utf-8"), elem_id="shell")
        #: Listens for the end of a download.
        self.downloaded = self._events.downloaded
        self._events.download(self._download, None, self._events, **EVENT)

    def follow_links(self, chooser: gr.Dropdown | gr.CheckboxGroup, entries: list[Entry]) -> None:
        def choose(event: gr.EventData) -> Any:
            if event.model not in (entry.name for entry in entries):
                return gr.skip()
            return event.model if isinstance(chooser, gr.Dropdown) else [event.model]

        self._events.choose(choose, None, chooser, **EVENT)

    def keep_current(self, component: Any, entries: list[Entry], make: Callable[[], Any]) -> None:
        """Update what shows the entries' states, which a download changes after the page was built."""
        if any(status_of(entry).state == "download" for entry in entries):
            for listen in (self._blocks.load, self.downloaded):
                listen(make, None, component, **EVENT)

    def _download(self, event: gr.EventData) -> dict[str, Any]:
        """In a process of its own, so that the demo's stays unable to reach another host."""
        name, problem = event.model, ""
        if name in self._cache.entries:
            command = [sys.executable, "-m", "zoo", "download", "--", name]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
            if done.returncode:
                problem = done.stderr.strip().rpartition("\n")[2].removeprefix("error: ") or "The download was stopped."
        return {"model": name, "problem": problem, "click": event.click}
