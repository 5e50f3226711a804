"""Makes weights the shipped ones: a calibrated int8 graph, the credits, and the registry's checksum."""

import argparse
import logging
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

import zoo
from zoo.data.opening import VALIDATION
from zoo.data.options import ReadOptions
from zoo.registry.catalog import catalog
from zoo.registry.sources import checksum
from zoo.training import open_data
from zoo_synth.assets import default_folder

ROOT = Path(__file__).parents[1]
#: Of real data, about so many choose between int8 and float.
JUDGED_SAMPLES = 3000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="an entry with weights")
    parser.add_argument("weights", type=Path)
    parser.add_argument("--int8", type=int, metavar="N", help="calibrate on N drawn samples, and keep int8 untested")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")

    entry, model = catalog().entry(options.name), zoo.load(options.weights, device="cpu")
    assert entry.weights and entry.recipe and isinstance(model, zoo.NeuralModel)
    # The file takes today's defaults for the settings that training has no say in.
    defaults = model.config_class.parse(entry.config, entry.name).model_dump(include=set(model.config.outside_network))
    model.config = model.config.model_copy(update=defaults)
    target = ROOT / "plugins" / entry.weights.file.removeprefix("package://")
    data = open_data(entry.recipe.data, model.data_task, ReadOptions())
    if isinstance(data, Sequence):
        data = data[:: max(1, len(data) // JUDGED_SAMPLES)]
    model.save(target, half=True, calibration=None if options.int8 else data)
    if options.int8:  # After the rounding to half, which would outdate the graph.
        model = model.quantised(data.samples(options.int8, stream=VALIDATION))
        model.save(target, half=True)

    shutil.copy(default_folder() / "CREDITS.txt", ROOT / "plugins/zoo_crnn")

    registry = ROOT / "registry.yaml"
    place = rf"({re.escape(entry.weights.file)}\s+sha256: )\w+"
    registry.write_text(re.sub(place, rf"\g<1>{checksum(target)}", registry.read_text("utf-8")), "utf-8")
    print(f"{target}: {target.stat().st_size / 1e6:.1f} MB, {model.backend}")


if __name__ == "__main__":
    main()
