"""Listing models imports every plugin, and predicting on a CPU must not wait for torch."""

import os
import subprocess
import sys
from functools import cache

from zoo.check.subject import Breach, Subject
from zoo.registry.catalog import catalog

TRAINING_LIBRARIES = {"jax", "tensorflow", "torch"}
HEAVY_LIBRARIES = TRAINING_LIBRARIES | {"cv2", "gradio", "matplotlib", "numpy", "onnxruntime", "openvino", "pandas"}

#: A new interpreter, since this one has imported everything. It prints what is loaded after each step.
PROBE = """
import contextlib, pkgutil, sys
for step, target in enumerate(sys.argv[1:]):
    with contextlib.redirect_stdout(sys.stderr):
        loaded = pkgutil.resolve_name(target)
        for hook in ("zoo_architectures", "zoo_tasks", "zoo_formats", "zoo_registry") if step == 0 else ():
            getattr(loaded, hook, dict)()
    print(*sys.modules)
"""


def cheap_import(subject: Subject) -> str:
    architecture = catalog().architectures[subject.model.architecture]
    entry_point, module = architecture.plugin.module, architecture.target.partition(":")[0]
    listing, predicting = _modules_after(entry_point, module)
    if heavy := listing & HEAVY_LIBRARIES:
        raise Breach(f"{entry_point} imports {', '.join(sorted(heavy))}, which every `zoo` command then waits for")
    if heavy := predicting & TRAINING_LIBRARIES:
        raise Breach(f"{module} imports {', '.join(sorted(heavy))}: import it inside the methods that need it")
    return f"{entry_point} is light, and {module} imports no torch"


@cache
def _modules_after(*targets: str) -> list[set[str]]:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", PROBE, *targets], capture_output=True, text=True, env=environment)
    if done.returncode:
        raise Breach(f"it cannot be imported by itself: {done.stderr.strip().splitlines()[-1:]}")
    return [set(line.split()) for line in done.stdout.splitlines()]
