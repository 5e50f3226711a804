"""What one would write in place of `textcnn`. As a program, it calls the function that its arguments name."""

import csv
import pickle
import sys
from itertools import islice
from pathlib import Path
from typing import Any


def tf_idf_svm(analyzer: str = "word") -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    words = {"token_pattern": r"\S+"} if analyzer == "word" else {}  # The default drops marks and one-letter words.
    features = TfidfVectorizer(analyzer=analyzer, ngram_range=(1, 2), sublinear_tf=True, **words)
    return make_pipeline(features, LinearSVC())


def read(table: str) -> tuple[list[str], list[str]]:
    with Path(table).open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))[1:]
    return [text for text, _ in rows], [label for _, label in rows]


def train(table: str, model: str) -> None:
    Path(model).write_bytes(pickle.dumps(tf_idf_svm().fit(*read(table))))


def predict(model: str) -> None:
    pipeline = pickle.loads(Path(model).read_bytes())
    while texts := list(islice(sys.stdin, 10_000)):
        print("\n".join(pipeline.predict(texts)))


def score(model: str, table: str) -> None:
    print(pickle.loads(Path(model).read_bytes()).score(*read(table)))


if __name__ == "__main__":
    {"read": read, "train": train, "predict": predict, "score": score}[sys.argv[1]](*sys.argv[2:])
