"""Prometheus metrics and the access log. Both take only the server's own words, never a client's."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from http import HTTPMethod
from ipaddress import ip_address

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from pydantic_core import to_json
from starlette.types import ASGIApp, Message, Receive, Scope, Send

ACCESS_LOG = logging.getLogger("zoo.access")
#: As nginx has it: the client left before its answer was whole.
CLIENT_LEFT = 499
SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)


@dataclass(slots=True)
class Visit:
    """What an endpoint notes of its request, in `request.state.visit`."""

    #: A name from the registry.
    model: str = ""
    pages: int = 0


class Metrics:
    def __init__(self, under_way: Callable[[], float]) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        Gauge("zoo_requests_under_way", "Predictions in the queue.", registry=registry).set_function(under_way)
        self.requests = Counter("zoo_requests", "Requests that ended.", ["route", "model", "status"], registry=registry)
        self.pages = Counter("zoo_pages", "Pages, images and texts that were accepted.", ["model"], registry=registry)
        self.seconds = Histogram(
            "zoo_request_seconds",
            "From a prediction's start to its end.",
            ["model"],
            registry=registry,
            buckets=SECONDS,
        )


class Monitor:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self.app, self.metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        visit = scope.setdefault("state", {})["visit"] = Visit()
        start, status, is_whole = time.perf_counter(), 500, False

        async def noting(message: Message) -> None:
            nonlocal status, is_whole
            await send(message)
            status = message.get("status", status)
            is_whole = "status" not in message and not message.get("more_body")

        try:
            await self.app(scope, receive, noting)
            status = status if is_whole else CLIENT_LEFT
        finally:
            self._record(scope, visit, status, time.perf_counter() - start)

    def _record(self, scope: Scope, visit: Visit, status: int, seconds: float) -> None:
        route = getattr(scope.get("route"), "path", "other")
        self.metrics.requests.labels(route, visit.model, status).inc()
        if visit.model:
            self.metrics.pages.labels(visit.model).inc(visit.pages)
            self.metrics.seconds.labels(visit.model).observe(seconds)
        if ACCESS_LOG.handlers:
            line = {
                "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
                "client": _address(scope),
                "method": scope["method"] if scope["method"] in HTTPMethod.__members__ else "other",
                "route": route,
                "model": visit.model,
                "pages": visit.pages,
                "status": status,
                "ms": round(1000 * seconds, 1),
            }
            ACCESS_LOG.info(to_json(line).decode())


def _address(scope: Scope) -> str:
    """Behind a proxy on this machine it comes from a header, which may hold anything."""
    try:
        return str(ip_address(scope["client"][0].partition("%")[0]))
    except (KeyError, TypeError, ValueError):
        return ""
