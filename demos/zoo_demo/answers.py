"""The place where a tab's answer appears."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

import gradio as gr

from zoo_demo import markup
from zoo_demo.shell import EVENT

_numbers = count()


class AnswerArea:
    """The browser numbers each request as it is made, and shows an answer only if it is to the newest."""

    def __init__(self, html: str) -> None:
        self._id = f"answer-{next(_numbers)}"
        self._panel = markup.panel(_numbered(0, html), "answer-area", self._id)
        self._request = gr.Number(0, visible=False)
        self._newest = gr.State(0)

    def show(
        self, listen: Callable[..., Any], answer: Callable[..., Any], inputs: Sequence[Any], also: Sequence[Any] = ()
    ) -> None:
        """On the event, call `answer(*inputs)`. It returns the HTML or, with `also`, that and their values."""

        def answer_if_newest(request: int, newest: int, *values: Any) -> Any:
            if request < newest:  # Overtaken on its way here.
                return gr.skip()
            html, *others = answer(*values) if also else [answer(*values)]
            return _numbered(request, html), request, *others

        listen(
            answer_if_newest,
            [self._request, self._newest, *inputs],
            [self._panel, self._newest, *also],
            js=f"(_, ...rest) => [zooAsk('{self._id}'), ...rest.slice(0, {len(inputs) + 1})]",
            concurrency_id=self._id,
            **EVENT,
        )


def _numbered(request: int, html: str) -> str:
    return f'<div data-request="{int(request)}">{html}</div>'
