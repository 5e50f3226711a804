"""What the shipped `textcnn` learns from larger models: word vectors, and verdicts on made-up reviews.

    python recipes/textcnn_teacher.py sst2-train.csv sst2-train-phrases.csv.gz WORK

It needs `transformers`, and writes WORK/vectors.txt and WORK/taught.jsonl. It reads SST-2's training split only.
"""

import json
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from torch.ao import quantization
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from zoo.data.options import ReadOptions
from zoo.parallel import batched
from zoo.tasks.texts.labelled_texts import read_labelled_texts
from zoo_textcnn.tokens import tokenise

TEACHER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
MEANINGS = "sentence-transformers/all-MiniLM-L6-v2"
#: Common words that SST-2's training split lacks.
EXTRA_WORDS = 2000
VARIATIONS = 60_000
#: The commonest tokens carry the grammar, so they are never replaced.
GRAMMAR = 60
JOINS = [", but", "but", ", and", "and", ",", ", yet", ", though", ";", "--"]


def run(name: str, model: torch.nn.Module, texts: list[str], output: Callable) -> np.ndarray:
    """Texts of one length go together, so nothing is padded."""
    by_length, rows = defaultdict(list), {}
    for index, pieces in enumerate(AutoTokenizer.from_pretrained(name)(texts)["input_ids"]):
        by_length[len(pieces)].append((index, pieces))
    with torch.inference_mode():
        for length, members in by_length.items():
            for group in batched(members, max(1, 1024 // length)):
                indices, pieces = zip(*group, strict=True)
                rows |= zip(indices, output(model(torch.tensor(pieces))).float().numpy(), strict=True)
    return np.stack([rows[index] for index in range(len(texts))])


def word_states(name: str, words: list[str], components: int) -> np.ndarray:
    """The principal components of a model's output for each word alone."""
    model = AutoModel.from_pretrained(name, dtype=torch.bfloat16)
    states = run(name, model, words, lambda output: output.last_hidden_state.mean(dim=1))
    states -= states.mean(axis=0)
    states = states @ np.linalg.eigh(states.T @ states).eigenvectors[:, ::-1][:, :components]
    return states / states.std()


def nearest(words: list[str], meanings: np.ndarray) -> dict[str, list[str]]:
    unit = torch.nn.functional.normalize(torch.tensor(meanings), dim=1)
    closest = torch.cat([(rows @ unit.T).topk(25).indices[:, 1:] for rows in unit.split(1024)]).tolist()
    pairs = list(zip(words, closest, strict=True))[GRAMMAR:]
    return {word: [words[index] for index in row] for word, row in pairs if word.isalpha()}


def variations(sentences: list[list[str]], phrases: list[list[str]], similar: dict[str, list[str]]) -> Iterator[str]:
    """Stretches of sentences, two phrases joined, and two sentences spliced, each with some words replaced."""
    dice = random.Random(0)
    phrases = [phrase for phrase in phrases if 3 <= len(phrase) <= 10]
    places = defaultdict(list)
    for sentence in sentences:
        for place, token in enumerate(sentence):
            places[token].append((sentence, place))
    while True:
        kind, sentence = dice.random(), dice.choice(sentences)
        if kind < 0.4:
            length = dice.randint(6, 24)
            start = dice.randint(0, max(0, len(sentence) - length))
            tokens, replaced = sentence[start : start + length], 0.5
        elif kind < 0.6:
            tokens, replaced = [*dice.choice(phrases), dice.choice(JOINS), *dice.choice(phrases), "."], 0.2
        else:  # Cut at a word that both have, which mostly keeps the grammar.
            cut = dice.randrange(len(sentence))
            other, place = dice.choice(places[sentence[cut]])
            tokens, replaced = sentence[:cut][-12:] + other[place:][:12], 0.2
        yield " ".join(dice.choice(similar[t]) if t in similar and dice.random() < replaced else t for t in tokens)


def main(sentence_file: Path, phrase_file: Path, work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    sentences, phrases = (
        [tokenise(sample.input) for sample in read_labelled_texts(file, ReadOptions())]
        for file in (sentence_file, phrase_file)
    )
    words = [word for word, _ in Counter(token for text in sentences + phrases for token in text).most_common()]
    numbers, seen = AutoTokenizer.from_pretrained(TEACHER).vocab, set(words)
    others = [word for word in sorted(numbers, key=numbers.get) if word.isascii() and word.isalpha()]
    words += [word for word in others if word not in seen][:EXTRA_WORDS]
    meanings = word_states(MEANINGS, words, 56)
    vectors = np.hstack([word_states(TEACHER, words, 8), meanings])
    rows = (" ".join([word, *(f"{value:.3f}" for value in row)]) for word, row in zip(words, vectors, strict=True))
    (work / "vectors.txt").write_text("\n".join(rows), encoding="utf-8")

    teacher = AutoModelForSequenceClassification.from_pretrained(TEACHER)
    teacher = quantization.quantize_dynamic(teacher, {torch.nn.Linear: quantization.per_channel_dynamic_qconfig})
    made_up = batched(variations(sentences, phrases, nearest(words, meanings)), 5000)
    with (work / "taught.jsonl").open("w", encoding="utf-8") as file:
        for _ in range(VARIATIONS // 5000):
            texts = next(made_up)
            odds = run(TEACHER, teacher, texts, lambda output: output.logits[:, 1] - output.logits[:, 0]).tolist()
            file.writelines(f"{json.dumps({'text': t, 'log_odds': o})}\n" for t, o in zip(texts, odds, strict=True))
            file.flush()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
