"""Scores every set under a folder, and fails if a model falls short of its figure in the registry."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

import zoo

#: CPUs round int8 differently.
TOLERANCE = 0.0005
LOWER_IS_BETTER = {"cer"}
#: What is shown of a set that has no figure in the registry.
USUAL_METRICS = {"ocr": ("word_f1", "word_recall", "cer"), "crnn": ("alnum_accuracy", "cer")}


def usual_model(path: Path) -> str | None:
    if path.is_dir() and any(path.glob("*.gt.txt")):
        return "ocr"
    if path.suffix == ".zip":
        with ZipFile(path) as archive:
            return "crnn" if any(Path(name).name == "labels.txt" for name in archive.namelist()) else None
    return None


def trials(folder: Path) -> Iterator[tuple[str, str, Path | None, dict[str, float]]]:
    """Each model, set's name, path (None if it is not there) and recorded figures."""
    sets = [path for path in [folder, *sorted(folder.rglob("*"))] if path.is_dir() or path.suffix in (".zip", ".csv")]
    for entry in zoo.list_models():
        listed = []
        for name, recorded in entry.metrics.items():
            found = [path for path in sets if (path if path.is_dir() else path.with_suffix("")).match(name)]
            listed += found
            yield from ((entry.name, name, path, recorded) for path in found or [None])
        for path in sets if entry.name in USUAL_METRICS else ():
            if path not in listed and not path.stem.endswith("-train") and usual_model(path) == entry.name:
                yield entry.name, path.relative_to(folder.parent).as_posix(), path, {}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds sets at any depth, named as in registry.yaml")
    parser.add_argument("--models", nargs="+", help="by default, all")
    options = parser.parse_args()

    compared, losses, absent = 0, 0, []
    print(f"| model | set | metric | registry | now | |\n{'|---' * 6}|")
    for model, name, path, recorded in trials(options.folder.resolve()):
        if options.models and model not in options.models:
            continue
        if path is None:
            absent.append(f"{model} on {name}")
            continue
        measured = zoo.load(model, device="cpu").eval(path).metrics
        for metric in recorded or USUAL_METRICS[model]:
            gain = measured[metric] - recorded.get(metric, measured[metric])
            lost = (-gain if metric in LOWER_IS_BETTER else gain) < -TOLERANCE
            compared, losses = compared + bool(recorded), losses + lost
            before = f"{recorded[metric]:.4f}" if recorded else "-"
            print(f"| {model} | {name} | {metric} | {before} | {measured[metric]:.4f} | {'LOSS' * lost} |", flush=True)
    if absent:
        print(f"\nNot under {options.folder}: {', '.join(absent)}.")
    print(f"\n{losses} of {compared} figures are worse than the registry's.")
    sys.exit(losses > 0 or not compared)


if __name__ == "__main__":
    main()
