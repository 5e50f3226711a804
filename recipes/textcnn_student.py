"""Trains the shipped `textcnn` on SST-2's training phrases and on what textcnn_teacher.py wrote to WORK.

python recipes/textcnn_student.py sst2-train-phrases.csv.gz sst2-dev.csv WORK textcnn.safetensors
"""

import json
import logging
import sys
from pathlib import Path

import numpy as np

import zoo
from zoo.data.options import ReadOptions
from zoo.models.classifier import SoftSample
from zoo.tasks.texts.labelled_texts import read_labelled_texts
from zoo_textcnn.config import TextCNNConfig

TEMPERATURE = 2.0
#: The log-odds that stand for a label given by people.
CERTAIN = 5.0
CONFIG = {"embeddings": "tuned", "shortcut": False, "dropout": 0.2, "token_dropout": 0.05}
SETTINGS = {"epochs": 3, "batch_size": 256, "learning_rate": 4e-3}


def taught(text: str, log_odds: float) -> SoftSample:
    positive = 1 / (1 + np.exp(-log_odds / TEMPERATURE))
    soft = np.array([1 - positive, positive], np.float32)
    return SoftSample(text, "positive" if log_odds > 0 else "negative", soft=soft, temperature=TEMPERATURE, alpha=1.0)


def lessons(phrases: Path, work: Path) -> list[SoftSample]:
    labelled = read_labelled_texts(phrases, ReadOptions())
    rows = map(json.loads, (work / "taught.jsonl").read_text(encoding="utf-8").splitlines())
    return [
        *(taught(sample.input, CERTAIN if sample.target == "positive" else -CERTAIN) for sample in labelled),
        *(taught(row["text"], row["log_odds"]) for row in rows),
    ]


def main(phrases: Path, validation: Path, work: Path, out: Path) -> None:
    model = zoo.load("textcnn", pretrained=False, vectors=str(work / "vectors.txt"), **CONFIG)
    model.train(lessons(phrases, work), val=validation, graph=False, **SETTINGS)
    model.config = TextCNNConfig(embeddings="tuned")  # Users' own training starts from the defaults.
    model.save(out, half=True, calibration=validation)


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    main(*map(Path, sys.argv[1:]))
