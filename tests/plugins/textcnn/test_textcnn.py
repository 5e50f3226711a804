import csv
import random
import subprocess
import sys

import numpy as np
import pytest
import safetensors.numpy
import torch
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers

import zoo
from zoo_textcnn.model import TextCNN
from zoo_textcnn.vectors import read_vectors
from zoo_textcnn.vocabulary import digested

TOPICS = {"体育": "足球 篮球 比赛 冠军", "财经": "股票 银行 基金 利率", "pets": "kitten puppy hamster parrot"}
SMALL = {"pretrained": False, "dimension": 8, "maps": 8}
QUICK = {"batch_size": 16, "graph": False, "precision": "no"}


def samples(count, seed=0):
    dice = random.Random(seed)
    made = []
    for label in list(TOPICS) * (count // 3):
        words = dice.choices(TOPICS[label].split(), k=2) + dice.choices(["今天", "消息", "the", "news"], k=3)
        made.append(zoo.Sample(" ".join(dice.sample(words, 5)), label))
    return made


@pytest.fixture(scope="module")
def shipped():
    return zoo.load("textcnn", device="cpu")


@pytest.fixture
def vectors(tmp_path):
    path = tmp_path / "vectors.txt"
    words = ["Kitten", "puppy", "hamster", "足", "ferret", "badger"]
    table = np.random.default_rng(0).normal(size=(len(words), 12))
    path.write_text(
        "6 12\n" + "".join(f"{w} {' '.join(map(str, row))} \n" for w, row in zip(words, table, strict=True)),
        encoding="utf-8",
    )
    return path


@pytest.mark.parametrize(
    ("name", "praise", "blame"),
    [
        ("textcnn", "A warm, funny and beautifully acted story.", "It isn't funny, and the plot is a dull mess."),
        ("textcnn.zh", "味道很好，送餐很快，下次还点", "等了两个小时，饭都凉了，太难吃"),
    ],
)
def test_shipped_models_tell_praise_from_blame(name, praise, blame):
    assert [result.label for result in zoo.load(name).predict([praise, blame])] == ["positive", "negative"]


def test_predicting_imports_no_torch():
    script = "import sys, zoo; zoo.load('textcnn', device='cpu').predict('fine'); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@given(st.lists(st.text() | st.sampled_from(["", "good", "not good at all", "bad " * 300]), min_size=1, max_size=5))
def test_a_result_does_not_depend_on_its_batch(shipped, texts):
    for text, result in zip(texts, shipped.predict(texts), strict=True):
        assert shipped.predict(text).scores == pytest.approx(result.scores, abs=1e-4)


def test_the_int8_and_float_graphs_agree_with_pytorch(shipped):
    texts = ["", "fine", "a long , slow and rather unrewarding evening " * 9]
    other = zoo.load("textcnn", device="cpu")
    other.use_graph(None)
    assert (shipped.backend, other.backend) == ("onnxruntime int8", "pytorch")
    exact = other.probabilities(texts)
    np.testing.assert_allclose(shipped.probabilities(texts), exact, atol=0.03)
    other.build_graph(None)
    assert other.backend == "onnxruntime float32"
    np.testing.assert_allclose(other.probabilities(texts), exact, atol=1e-5)


def test_the_end_of_a_long_text_is_read_and_a_longer_one_is_refused(shipped):
    endings = ["a wonderful , moving masterpiece", "a dreadful , boring mess"]
    assert [shipped.predict("of the " * 2000 + ending).label for ending in endings] == ["positive", "negative"]
    with pytest.raises(zoo.ZooError, match="limit is 100,000"):
        shipped.predict("a" * 100_001)


def test_long_texts_that_are_encoded_apart_keep_their_places(shipped, monkeypatch):
    texts = ["wonderful " * 30, "", "a dull mess", "dreadful qzxv " * 9, "fine"]
    whole = shipped.probabilities(texts)
    monkeypatch.setattr("zoo_textcnn.model.PART_CHARACTERS", 100)
    np.testing.assert_allclose(shipped.probabilities(texts), whole, atol=1e-6)


def test_text_outside_the_vocabulary_is_warned_of_once(caplog):
    model = zoo.load("textcnn")
    model.predict("a fine film")
    assert not caplog.records
    model.predict("这部电影很好看")
    model.predict("难看")
    assert len(caplog.records) == 1
    assert "knows only 0 of these 7 words" in caplog.text


@pytest.mark.parametrize("text", ["难吃！！！", "!!!", "$$$ +++", "", "qzxv wvvk"])
def test_a_text_with_no_known_word_is_at_chance(shipped, text):
    assert shipped.predict(text).scores == {"negative": 0.5, "positive": 0.5}


def test_confidence_falls_with_the_known_share_and_the_label_is_the_networks(shipped):
    texts = [f"{word} {'qzxv ' * unknown}!" for word in ("wonderful", "dreadful") for unknown in (0, 1, 3, 9)]
    results = shipped.predict(texts)
    assert [result.label for result in results] == ["positive"] * 4 + ["negative"] * 4
    assert [result.confidence for result in results] == pytest.approx([1, 0.75, 0.625, 0.55] * 2, abs=0.02)
    assert [result.label for result in shipped.predict(["难吃！！！", "???"])] == ["positive", "negative"]


def test_the_shipped_model_learns_new_labels_in_another_language(tmp_path):
    data = tmp_path / "my.csv"
    with data.open("w", encoding="gbk", newline="") as file:
        csv.writer(file).writerows([("类别", "内容"), *((sample.target, sample.input) for sample in samples(90))])
    zoo.load("textcnn").train(data, out=tmp_path / "run")
    data.unlink()
    model = zoo.load(tmp_path / "run")
    assert model.labels == sorted(TOPICS)
    assert model.eval(samples(60, seed=1)).metrics["accuracy"] > 0.95
    assert {result.label for result in model.predict(["好", ""])} <= set(TOPICS)


def test_growing_the_vocabulary_changes_no_old_answer():
    model, texts = zoo.load("textcnn.zh", device="cpu"), ["味道不错", "送得太慢了"]
    before = model.probabilities(texts)
    model.adapt([*(zoo.Sample(f"喆 zzyzx {last}", "positive") for last in "abc"), zoo.Sample("难吃", "negative")], [])
    assert {"喆", "zzyzx", *digested(["喆 zzyzx"])} <= set(model.vocabulary.terms)
    np.testing.assert_allclose(model.probabilities(texts), before, atol=1e-5)


@pytest.mark.parametrize("padding", ["valid", "same", "causal"])
def test_kims_network_learns_alone(padding):
    model = zoo.load("textcnn", shortcut=False, padding=padding, **SMALL)
    model.train(samples(240), epochs=6, learning_rate=0.02, **QUICK)
    assert model.network.shortcut is None
    assert model.eval(samples(60, seed=1)).metrics["accuracy"] > 0.9


@pytest.mark.parametrize(("mode", "moved"), [("static", [False]), ("tuned", [True]), ("two-channel", [True, False])])
def test_pretrained_embeddings_stay_or_learn(tmp_path, vectors, mode, moved):
    model = zoo.load("textcnn", embeddings=mode, vectors=str(vectors), extra_words=1, **SMALL)
    given = read_vectors(str(vectors), {"kitten", "puppy", "hamster", "足"}, 1, 8)["kitten"]
    model.train(samples(60), epochs=2, out=tmp_path / "run", **QUICK)
    vectors.unlink()
    model = zoo.load(tmp_path / "run")
    rows = [table[model.vocabulary.numbers["kitten"]].detach() for table in model.network.convolutions.embeddings]
    assert [np.corrcoef(row, given)[0, 1] < 1 - 1e-6 for row in rows] == moved
    assert all(np.corrcoef(row, given)[0, 1] > 0.9 for row in rows)
    assert "ferret" in model.vocabulary.numbers
    assert "badger" not in model.vocabulary.numbers
    assert model.train(samples(30), epochs=1, **QUICK).before


def test_glove_files_have_no_count_and_may_have_spaced_entries(tmp_path):
    path = tmp_path / "glove.txt"
    path.write_text("a 1 0\r\n. . . 5 5\r\n. 0 1\r\nA 9 9\r\n", encoding="utf-8-sig")
    found = read_vectors(str(path), {"a", "."}, 0, 3)
    np.testing.assert_allclose(found["a"] / found["a"][0], [1, -1, 0])
    np.testing.assert_allclose(found["."], -found["a"])


def test_a_models_table_gives_each_word_the_mean_of_its_pieces(tmp_path):
    tokenizer = Tokenizer(models.WordPiece({"[UNK]": 0, "play": 1, "##ing": 2, "dog": 3}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.add_special_tokens(["[UNK]"])
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    table = np.array([[9, 9], [4, 0], [0, 4], [0, 4]], np.float32)
    safetensors.numpy.save_file({"embeddings.word_embeddings.weight": table}, tmp_path / "model.safetensors")
    found = read_vectors(str(tmp_path), ["play", "playing", "好"], 5, 2)
    assert set(found) == {"play", "playing", "dog"}
    np.testing.assert_allclose(found["playing"], (found["play"] + found["dog"]) / 2, atol=1e-6)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"kitten 1 2\npuppy 1\n", "line 2: expected a word and 2 numbers"),
        (b"chaton 1 2\nchiot 2 1\n", "no vectors for the words"),
        (b"2 2\nkitten \xff\xfe\x80", "not UTF-8 text"),
        (None, "need --set vectors"),
    ],
)
def test_bad_vectors_name_their_cause(tmp_path, content, message):
    (tmp_path / "v.txt").write_bytes(content or b"")
    model = zoo.load("textcnn", embeddings="static", vectors=content and str(tmp_path / "v.txt"), **SMALL)
    with pytest.raises(zoo.ZooError, match=message):
        model.train(samples(30), **QUICK)


def test_a_resumed_run_ends_with_the_same_weights(tmp_path, monkeypatch):
    data, settings = samples(60), {"epochs": 3, **QUICK}
    whole = zoo.load("textcnn", **SMALL)
    whole.train(data, **settings)
    loss, calls = TextCNN.loss, iter(range(100))

    def interrupted(*arguments):
        if next(calls) == 6:
            raise KeyboardInterrupt
        return loss(*arguments)

    monkeypatch.setattr(TextCNN, "loss", interrupted)
    with pytest.raises(KeyboardInterrupt):
        zoo.load("textcnn", **SMALL).train(data, out=tmp_path / "run", **settings)
    resumed = zoo.load("textcnn", **SMALL)
    resumed.train(data, out=tmp_path / "run", resume=True, **settings)
    assert resumed.vocabulary.terms == whole.vocabulary.terms
    torch.testing.assert_close(resumed.network.state_dict(), whole.network.state_dict(), rtol=0, atol=0)


def test_large_data_gets_fewer_epochs_of_larger_batches_unless_told_otherwise(monkeypatch):
    model = zoo.load("textcnn", **SMALL)
    assert (model.defaults_for(200_000), model.defaults_for(995_000)) == ({}, {"epochs": 1, "batch_size": 1024})
    monkeypatch.setattr("zoo_textcnn.model.LARGE_DATA", 100)
    report = model.train(samples(900), epochs=12, graph=False, precision="no")
    assert (report.settings["epochs"], report.settings["batch_size"]) == (12, 1024)
    assert model.eval(samples(60, seed=1)).metrics["accuracy"] > 0.9
