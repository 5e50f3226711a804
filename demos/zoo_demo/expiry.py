"""Deleting uploads and results. Gradio's own `delete_cache` misses the files of any component that was updated."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

import gradio as gr

KEEP_SECONDS = 15 * 60
SWEEP_SECONDS = 30


async def expire_uploads(folder: Path, blocks: gr.Blocks) -> None:
    """Runs until cancelled. What is there at the start, the examples, stays."""
    kept = set(folder.rglob("*"))
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        forget_idle_sessions(blocks)
        await asyncio.to_thread(_sweep, folder, kept)


def forget_idle_sessions(blocks: gr.Blocks) -> None:
    """Gradio keeps each visitor's last inputs and results for as long as it runs, for links that the demo lacks."""
    sessions = blocks.state_holder
    for name, last_used in list(sessions.time_last_used.items()):
        if last_used.timestamp() < time.time() - KEEP_SECONDS and (session := sessions.session_data.get(name)):
            session.config_values.clear()


def _sweep(folder: Path, kept: set[Path]) -> None:
    for path in set(folder.rglob("*")) - kept:
        with suppress(OSError):  # Gone already, or a folder that still holds something.
            if path.stat().st_mtime < time.time() - KEEP_SECONDS:
                (path.rmdir if path.is_dir() else path.unlink)()
