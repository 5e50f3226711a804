"""The demo's login. It is HTTP's own, so the browser asks for it, and it covers every route and file."""

import base64
import secrets

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

CHALLENGE = {"WWW-Authenticate": 'Basic realm="plugzoo", charset="UTF-8"'}


class Login:
    def __init__(self, app: ASGIApp, login: str) -> None:
        """`login` is "USER:PASSWORD"."""
        self.app = app
        self._token = base64.b64encode(login.encode())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._admits(Headers(scope=scope).get("authorization", "")):
            await self.app(scope, receive, send)
        else:
            await PlainTextResponse("Log in to use the demo.", 401, CHALLENGE)(scope, receive, send)

    def _admits(self, authorization: str) -> bool:
        scheme, _, token = authorization.partition(" ")
        return scheme.lower() == "basic" and secrets.compare_digest(token.encode(), self._token)
