"""The files that a visitor gave at once, and their readings. They are found only by a secret token."""

import secrets
import tempfile
import time
from pathlib import Path

from zoo import Task, ZooError
from zoo_demo import expiry
from zoo_demo.workbench.reading import Reading
from zoo_demo.workbench.uploads import Upload, unused

MAX_BATCHES, MAX_FILES = 100, 1000
#: A batch may be this many times as large as one upload.
MAX_UPLOADS = 20


class Batch:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.uploads: list[Upload] = []
        self.size = 0
        #: By model, so that trying another loses no corrections.
        self.readings: dict[str, Reading] = {}
        self.last_used = time.time()
        # Apart from Gradio's folder, which it serves to anyone who knows a path.
        self.folder = tempfile.TemporaryDirectory(prefix="zoo-pages-", ignore_cleanup_errors=True)

    def add(self, name: str, content: bytes, max_upload: float) -> None:
        if len(self.uploads) >= MAX_FILES or self.size + len(content) > MAX_UPLOADS * max_upload:
            limits = f"{MAX_FILES:,} files and {MAX_UPLOADS} times the size of one upload"
            raise ZooError(f"{name} was left out: the demo takes {limits} at once.")
        self.size += len(content)
        path = Path(self.folder.name, secrets.token_hex(8))
        path.write_bytes(content)
        self.uploads.append(Upload(unused(name, {upload.name for upload in self.uploads}), path, self.task))


class Batches:
    def __init__(self) -> None:
        self.by_token: dict[str, Batch] = {}

    def new(self, task: Task) -> str:
        if len(self.by_token) >= MAX_BATCHES:
            raise ZooError("The demo is holding as many documents as it can. Try again in a few minutes.")
        self.by_token[token := secrets.token_urlsafe()] = Batch(task)
        return token

    def delete(self, token: str) -> None:
        if batch := self.by_token.pop(token, None):
            batch.folder.cleanup()

    def expire(self, everything: bool = False) -> None:
        for token, batch in list(self.by_token.items()):
            if everything or batch.last_used < time.time() - expiry.KEEP_SECONDS:
                self.delete(token)
