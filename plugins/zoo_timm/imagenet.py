"""What timm knows of a backbone's ImageNet head. Nothing is downloaded for it."""

from collections import Counter
from typing import Any

from timm.data.imagenet_info import ImageNetInfo, infer_imagenet_subset

from zoo_timm.network import facts_of


def classes_and_settings(backbone: str) -> tuple[list[str], dict[str, Any]] | None:
    """Its classes, and the size and crop that it was scored with. None if it has no such head."""
    facts = facts_of(backbone)
    if not (facts.has_weights and (subset := infer_imagenet_subset(facts.to_dict()))):
        return None
    info = ImageNetInfo(subset)
    names = {synset: info.label_name_to_description(synset).partition(",")[0] for synset in info.label_names()}
    counts = Counter(names.values())  # A crane is a bird and a machine.
    classes = [name if counts[name] == 1 else f"{name} ({synset})" for synset, name in names.items()]
    return classes, {"size": facts.input_size[-1], "crop": min(1, facts.crop_pct)}
