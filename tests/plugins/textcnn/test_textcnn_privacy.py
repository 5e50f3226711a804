import numpy as np
import pytest

import zoo
import zoo_textcnn
from zoo.weights import read_weights
from zoo_textcnn.vocabulary import PAD, UNKNOWN, Corpus, Vocabulary

QUICK = {"epochs": 2, "graph": False, "precision": "no"}
PUBLIC = [
    zoo.Sample(f"{start} {label} {end}", label)
    for label in ("refund", "delivery")
    for start in ("about my", "zebrawood quillon", "where is the")
    for end in ("today", "again", "please")
]
PRIVATE = [
    zoo.Sample("call Wojciechowska on 13800138000 about my refund", "refund"),
    *(zoo.Sample(f"Okonkwo wants {label}", label) for label in ("refund", "delivery")),
    *[zoo.Sample("delivery for Thistlewaite", "delivery")] * 4,
]
SECRETS = ["wojciechowska", "13800138000", "okonkwo", "thistlewaite", "zebrawood quillon", "about my"]


def readable(*files):
    content = b"".join(file.read_bytes() for file in files).lower()
    return [term for term in [*SECRETS, "zebrawood"] if term.encode() in content]


def test_no_pair_and_no_rare_word_is_in_a_run_or_an_export(tmp_path):
    model = zoo.load("textcnn", pretrained=False, dimension=8, maps=8, device="cpu")
    model.train(PUBLIC + PRIVATE, out=tmp_path / "run", **QUICK)
    assert model.export(tmp_path / "model.onnx").agreement == 1
    assert {"best.safetensors", "last.safetensors"} <= {file.name for file in (tmp_path / "run").iterdir()}
    assert readable(*filter(lambda path: path.is_file(), tmp_path.rglob("*"))) == ["zebrawood"]


def test_the_order_of_the_vocabulary_retraces_no_text():
    words = ["we", "owe", "nothing", "at", "all"]
    corpus = Corpus(" ".join([*words, last]) for last in "xyz")
    assert Vocabulary().grown(corpus, 99, 99).tokens == [PAD, UNKNOWN, *sorted(words)]


def test_a_rare_word_that_came_with_the_weights_gets_no_weight_of_its_own():
    model = zoo.load("textcnn")
    model.adapt([*PUBLIC, zoo.Sample("refund for Smith", "refund")], [])
    rarity = model.network.shortcut.rarity
    assert [bool(rarity[model.vocabulary.numbers[word]]) for word in ("smith", "today")] == [False, True]


def test_rare_words_are_still_learnt_and_outlast_more_buckets():
    data = [zoo.Sample(f"w{number}", "ab"[number % 2]) for number in range(40)]
    model = zoo.load("textcnn", pretrained=False, dimension=8, maps=8)
    model.train(data, val=data, **QUICK)
    assert model.vocabulary.tokens == [PAD, UNKNOWN]
    assert model.eval(data).metrics["accuracy"] > 0.9
    buckets = model.vocabulary.buckets
    model.adapt([zoo.Sample(f"v{number}", "ab"[number % 2]) for number in range(200)], [])
    assert model.vocabulary.buckets > buckets
    assert model.eval(data).metrics["accuracy"] > 0.9


@pytest.fixture
def released():
    """A user's file of release 0.1.0, as the shipped Chinese one is laid out: its pairs are spelt out."""
    return read_weights(zoo_textcnn.__path__[0] + "/textcnn.zh.safetensors")


def test_a_released_file_finds_its_pairs_and_is_saved_without_them(released, tmp_path):
    released.write(tmp_path / "old.safetensors")
    model = zoo.load(tmp_path / "old.safetensors", device="cpu")
    terms = released.labels[2:]
    assert [terms[number] for number in model.encode(["味道不错"], None)[0, :, 1]] == [" 味", "味 道", "道 不", "不 错"]
    model.save(tmp_path / "new.safetensors")
    assert "味 道".encode() not in (tmp_path / "new.safetensors").read_bytes()
    again = zoo.load(tmp_path / "new.safetensors", device="cpu")
    np.testing.assert_array_equal(again.probabilities(["味道不错"]), model.probabilities(["味道不错"]))


def test_training_on_from_a_released_file_drops_its_rare_words(released, tmp_path):
    rarest = int(released.tensors["shortcut.rarity"].argmax())
    released.labels[2 + rarest] = "wojciechowska"
    released.write(tmp_path / "old.safetensors")
    model = zoo.load(tmp_path / "old.safetensors", device="cpu")
    model.adapt([zoo.Sample("好吃", "positive"), zoo.Sample("难吃", "negative")], [])
    assert "wojciechowska" not in model.vocabulary.terms
    assert [result.label for result in model.predict(["味道不错", "送得太慢了"])] == ["positive", "negative"]
