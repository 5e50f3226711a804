"""The demo as a web app: a tab for each task that has a model, and one that lists them all."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, cast

import gradio as gr
from fastapi import Depends, FastAPI
from fastapi.responses import FileResponse
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from zoo import Classifying, Generator, ZooError
from zoo.drawing import FONT_FILE
from zoo.serving.bodies import MEGABYTE
from zoo.serving.model_cache import ModelCache
from zoo_demo import markup, privacy
from zoo_demo.expiry import expire_uploads
from zoo_demo.look import STATIC, THEME
from zoo_demo.pages.classifying import classifying_page
from zoo_demo.pages.generating import generating_page
from zoo_demo.pages.overview import overview_page
from zoo_demo.pages.predicting import predicting_page
from zoo_demo.section import Section, lead

QUEUE = 64


def create_app(cache: ModelCache, *, max_upload: float) -> FastAPI:
    """`max_upload` is in megabytes."""
    scratch = tempfile.TemporaryDirectory(prefix="zoo-demo-")
    folder = Path(scratch.name).resolve()
    privacy.confine_process(folder)
    blocks = _build(cache, folder)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with scratch:
            sweeping = asyncio.create_task(expire_uploads(folder, blocks))
            yield
            sweeping.cancel()

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=round((max_upload + 1) * MEGABYTE))
    app.add_middleware(privacy.OwnOriginOnly)

    @app.get("/chinese.otf")
    def chinese_font() -> FileResponse:
        return FileResponse(FONT_FILE, headers={"Cache-Control": "max-age=86400"})

    gr.mount_gradio_app(
        app,
        blocks,
        "/",
        app_kwargs={"dependencies": [Depends(privacy.Gate(folder))], "openapi_url": None},
        max_file_size=round(max_upload * MEGABYTE),
        theme=THEME,
        css_paths=STATIC / "style.css",
        head=f"<script>{(STATIC / 'paste.js').read_text('utf-8')}</script>",
        favicon_path=str(STATIC / "icon.svg"),
        footer_links=[],
        show_error=False,  # A mounted app would otherwise send any exception's text to the browser.
        run_history=False,
        ssr_mode=False,
        mcp_server=False,
        enable_monitoring=False,
    )
    # An open page holds a connection until this is set, and the server would wait for it.
    app.state.on_stop = cast(Any, app.routes[-1]).app.stop_event.set
    return app


def _build(cache: ModelCache, folder: Path) -> gr.Blocks:
    by_title = []
    blocks = gr.Blocks(title="plugzoo", analytics_enabled=False, fill_width=True)
    with blocks:
        markup.panel(markup.masthead(len(cache.entries)))
        with gr.Tabs(elem_id="tabs"):
            for name, task in cache.tasks.items():
                entries = [entry for entry in cache.entries.values() if entry.task == name]
                title = name.capitalize() if isinstance(task, ZooError) else task.title
                by_title.append((title, entries))
                with gr.Tab(title, elem_classes="page") as tab:
                    if isinstance(task, ZooError):  # One broken plugin costs only its own tab.
                        markup.panel(markup.problem(task))
                    else:
                        _task_page(Section(task, entries, cache, folder), tab)
            with gr.Tab("All models", elem_classes="page"):
                overview_page(by_title)
    blocks.queue(max_size=QUEUE)
    return blocks


def _task_page(section: Section, tab: gr.Tab) -> None:
    markup.panel(markup.lead(lead(section.task)))
    if section.task.name == Generator.task_name:
        generating_page(section, tab)
    elif isinstance(section.task, Classifying):
        classifying_page(section)
    else:
        predicting_page(section)
