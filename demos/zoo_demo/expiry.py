"""Deleting uploads and results. Gradio's own `delete_cache` misses the files of any component that was updated."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

KEEP_SECONDS = 15 * 60
SWEEP_SECONDS = 30


async def expire_new_files(folder: Path) -> None:
    """Runs until cancelled. What is there at the start, the examples, stays."""
    kept = set(folder.rglob("*"))
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        await asyncio.to_thread(_sweep, folder, kept)


def _sweep(folder: Path, kept: set[Path]) -> None:
    for path in set(folder.rglob("*")) - kept:
        with suppress(OSError):  # Gone already, or a folder that still holds something.
            if path.stat().st_mtime < time.time() - KEEP_SECONDS:
                (path.rmdir if path.is_dir() else path.unlink)()
