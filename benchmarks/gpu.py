"""Pages and lines a second on a GPU, from files, beside the same machine's CPUs."""

import argparse
import tempfile
import time
from pathlib import Path

import zoo


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=200)
    parser.add_argument("--lines", type=int, default=4000)
    parser.add_argument("--devices", nargs="+", default=["cuda", "cpu"])
    options = parser.parse_args()
    for name, generator, unit in (("ocr", "synth-pages", "pages"), ("crnn", "synth-lines", "lines")):
        with tempfile.TemporaryDirectory() as folder:
            zoo.load(generator).generate(getattr(options, unit), folder)
            files = sorted(Path(folder).glob("*.png"))
            for device in options.devices:
                model = zoo.load(name, device=device)
                rates = []
                for _ in range(2):
                    started = time.perf_counter()
                    model.predict(files)
                    rates.append(len(files) / (time.perf_counter() - started))
                print(f"{name} on {device}: {rates[0]:,.0f} {unit}/s cold, {rates[1]:,.0f} warm", flush=True)


if __name__ == "__main__":
    main()
