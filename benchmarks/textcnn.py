"""TextCNN's figures, from a folder of the text data sets that docs/text.md lists.

python benchmarks/textcnn.py DATA/text [kim] [shipped] [default]
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from baselines import tf_idf_svm
from processes import ZOO, run
from sklearn.model_selection import KFold

import zoo
from zoo.data.options import ReadOptions
from zoo.tasks.texts.labelled_texts import read_labelled_texts

KIM_RANDOM = {"TREC": 0.912, "SST-2": 0.827, "MR": 0.761, "Subj": 0.896}


def read(path: Path) -> list[zoo.Sample]:
    return read_labelled_texts(path, ReadOptions())


def from_random(
    train: Sequence[zoo.Sample], test: Sequence[zoo.Sample], config: dict | None = None, **settings
) -> float:
    """Kim's network alone: random embeddings and no shortcut."""
    model = zoo.load("textcnn", pretrained=False, shortcut=False, **config or {})
    model.train(train, graph=False, **settings)
    return model.eval(test).metrics["accuracy"]


def ten_fold(samples: list[zoo.Sample], **settings) -> float:
    folds = KFold(10, shuffle=True, random_state=0).split(samples)
    return mean(from_random([samples[i] for i in a], [samples[i] for i in b], **settings) for a, b in folds)


def kim_score(folder: Path, name: str) -> float:
    if name == "TREC":
        train, test = read(folder / "trec-train.csv"), read(folder / "trec-test.csv")
        return from_random(train, test, {"dimension": 128, "token_dropout": 0.03}, epochs=8, learning_rate=2e-3)
    if name == "SST-2":
        train, test = read(folder / "sst2-train-phrases.csv.gz"), read(folder / "sst2-test.csv")
        return from_random(train, test, val=folder / "sst2-dev.csv", epochs=2, batch_size=256)
    return ten_fold(read(folder / f"{name.lower()}.csv"), epochs=3)


def kim(folder: Path) -> None:
    for name, published in KIM_RANDOM.items():
        print(f"{name:9} random embeddings {kim_score(folder, name):.4f}  Kim {published:.3f}", flush=True)


def shipped(folder: Path) -> None:
    for name, data in (("textcnn", "sst2-test.csv"), ("textcnn.zh", "waimai-test.csv")):
        print(f"{name:11} {data:16} {zoo.load(name).eval(folder / data).metrics['accuracy']:.4f}", flush=True)


def tf_idf(train: Sequence[zoo.Sample], test: Sequence[zoo.Sample], analyzer: str) -> float:
    pipeline = tf_idf_svm(analyzer)
    pipeline.fit([sample.input for sample in train], [sample.target for sample in train])
    return pipeline.score([sample.input for sample in test], [sample.target for sample in test])


def default(folder: Path) -> None:
    """`zoo train textcnn FILE --out RUN`, timed as a whole process, beside TF-IDF with a linear SVM."""
    for name, analyzer in (("trec", "word"), ("thucnews", "char"), ("waimai", "char")):
        train, test = folder / f"{name}-train.csv", read(folder / f"{name}-test.csv")
        with tempfile.TemporaryDirectory() as out:
            seconds, cpu, *_ = run(*ZOO, "train", "textcnn", train, "--out", out)
            ours = zoo.load(out).eval(test).metrics["accuracy"]
        started = time.perf_counter()
        baseline = tf_idf(read(train), test, analyzer)
        print(
            f"{name:9} textcnn {ours:.4f} in {seconds:.0f} s ({cpu:.0f} s of CPU)  "
            f"TF-IDF {baseline:.4f} in {time.perf_counter() - started:.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    parts = {"kim": kim, "shipped": shipped, "default": default}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", help=f"Any of {', '.join(parts)}; by default, all.")
    arguments = parser.parse_args()
    for part in arguments.parts or parts:
        parts[part](arguments.folder)
