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
from zoo_demo.login import Login
from zoo_demo.look import STATIC, THEME
from zoo_demo.pages.classifying import classifying_page
from zoo_demo.pages.generating import generating_page
from zoo_demo.pages.overview import overview_page
from zoo_demo.pages.predicting import predicting_page
from zoo_demo.section import Section, lead, title
from zoo_demo.shell import Shell
from zoo_demo.workbench.routes import Workbench
from zoo_demo.workbench.tab import suits, workbench_page

QUEUE = 64


def create_app(cache: ModelCache, *, max_upload: float, login: str | None = None) -> FastAPI:
    """`max_upload` is in megabytes, and `login` is "USER:PASSWORD"."""
    scratch = tempfile.TemporaryDirectory(prefix="zoo-demo-")
    folder = Path(scratch.name).resolve()
    privacy.confine_process(folder)
    workbench = Workbench(max_upload)
    blocks = _build(cache, folder, workbench)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with scratch:
            sweeping = asyncio.create_task(expire_uploads(folder, blocks))
            yield
            sweeping.cancel()

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=round((max_upload + 1) * MEGABYTE))
    app.add_middleware(privacy.OwnOriginOnly)
    if login:
        app.add_middleware(Login, login=login)

    workbench.attach(app)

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
        css_paths=sorted(STATIC.glob("*.css")),
        head="".join(f"<script>{file.read_text('utf-8')}</script>" for file in STATIC.glob("*.page.js")),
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


def _build(cache: ModelCache, folder: Path, workbench: Workbench) -> gr.Blocks:
    blocks = gr.Blocks(title="plugzoo", analytics_enabled=False, fill_width=True)
    with blocks:
        markup.panel(markup.masthead(len(cache.entries)))
        shell = Shell(blocks, cache)
        with gr.Tabs(elem_id="tabs"):
            for name, task in cache.tasks.items():
                entries = [entry for entry in cache.entries.values() if entry.task == name]
                with gr.Tab(title(name, task), elem_id=f"tab-{name}", elem_classes="page") as tab:
                    if isinstance(task, ZooError):  # One broken plugin costs only its own tab.
                        markup.panel(markup.problem(task))
                    else:
                        _task_page(Section(task, entries, cache, folder, shell), tab, workbench)
            with gr.Tab("All models", elem_classes="page"):
                overview_page(cache, shell)
    blocks.queue(max_size=QUEUE)
    return blocks


def _task_page(section: Section, tab: gr.Tab, workbench: Workbench) -> None:
    markup.panel(markup.lead(lead(section.task)))
    if section.task.name == Generator.task_name:
        generating_page(section, tab)
    elif isinstance(section.task, Classifying):
        classifying_page(section)
    elif suits(section.task):
        workbench_page(section, workbench)
    else:
        predicting_page(section)
