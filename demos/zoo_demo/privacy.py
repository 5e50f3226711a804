"""Keeps the demo to this machine: its process calls no other host, and serves only its own files."""

import os
import re
import urllib.request
from pathlib import Path
from urllib.error import URLError

import huggingface_hub
from fastapi import HTTPException, Request
from gradio_client.utils import is_file_obj, traverse  # type: ignore[import-untyped]
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

#: What the page uses. Gradio has further routes, some of which fetch any address that a client names.
ROUTES = re.compile(
    r"/(|config|theme\.css|favicon\.ico|(assets|static|svelte)/.+"
    r"|gradio_api/(info|app_id|upload|upload_progress|cancel|queue/(join|data)|heartbeat/\w+|file=(?P<file>.+)))"
)
POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'"


class _NoDownloads(urllib.request.BaseHandler):
    def default_open(self, request: urllib.request.Request) -> None:
        raise URLError("the demo downloads nothing")


def confine_process(folder: Path) -> None:
    """Gradio's default folder is shared by all its apps, and each serves the whole of it."""
    os.environ.update(GRADIO_TEMP_DIR=str(folder), GRADIO_ANALYTICS_ENABLED="False")
    huggingface_hub.constants.HF_HUB_OFFLINE = True
    urllib.request.install_opener(urllib.request.build_opener(_NoDownloads))


class Gate:
    """Lets a request through to Gradio only if it uses one of `ROUTES` and names no file outside `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    async def __call__(self, request: Request) -> None:
        if not (route := ROUTES.fullmatch(request.scope["path"])):
            raise HTTPException(404)
        if route["file"]:
            self._check(route["file"])
            if not os.path.exists(route["file"]):  # noqa: PTH110 (Path.exists raises on an overlong name)
                raise HTTPException(410, "This file has expired. Run the model again.")
        elif route[0].endswith("/queue/join"):
            traverse(await request.json(), lambda file: self._check(file["path"]), is_file_obj)

    def _check(self, path: str) -> None:
        if not Path(os.path.normpath(path)).is_relative_to(self.folder):
            raise HTTPException(403, "The demo serves only its own uploads and results.")


class OwnOriginOnly:
    """Tells the browser to load nothing from elsewhere, whatever a library or a model's card asks for."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = POLICY
            await send(message)

        await self.app(scope, receive, send_with_policy)
