"""Turns off the usage reports of libraries that any plugin may load. Importing `zoo` runs this file."""

import os
import sys

# Each is read once, as its library loads. Child processes inherit them.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

if hub := sys.modules.get("huggingface_hub.constants"):  # The program imported it first, perhaps through timm.
    vars(hub)["HF_HUB_DISABLE_TELEMETRY"] = True
