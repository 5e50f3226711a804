import numpy as np
import pytest
import torch
from PIL import Image
from torch.nn import functional

import zoo
from zoo_crnn.alphabet import count_plain, ordered
from zoo_crnn.decoding import decode, pool_look_alikes, shapes_of
from zoo_crnn.packing import pack

TINY = {"device": "cpu", "pretrained": False, "channels": (8, 16, 24, 32, 48, 48), "hidden": 16, "rank": 16}


def frames(*best):
    classes = np.array([[number, 0] for number, _ in best])
    return classes, np.array([[probability, 1 - probability] for _, probability in best])


def test_a_minus_inside_a_code_is_a_hyphen():
    reading = decode(*frames((1, 1), (2, 1), (1, 1), (2, 1)), ["−", "3"], 3, np.arange(3), None)
    assert reading.text == "−3-3"


def test_decoding_merges_repeats_and_keeps_twins_that_a_blank_parts():
    reading = decode(*frames((1, 0.6), (1, 0.9), (0, 1), (1, 1), (2, 0.5)), ["a", "b"], 3, np.arange(3), None)
    assert (reading.text, reading.confidence) == ("aab", pytest.approx(0.45))


def test_a_long_doubtful_line_keeps_a_confidence_above_zero():
    assert decode(*frames(*[(1, 0.8), (2, 0.8)] * 60), ["a", "b"], 3, np.arange(3), None).confidence == pytest.approx(
        0.8**120, rel=1e-5, abs=0
    )


def test_rival_ideographs_on_adjacent_frames_are_one_character():
    assert (
        decode(*frames((2, 0.4), (3, 0.8), (0, 1), (2, 0.9)), ["a", "己", "已"], 2, np.arange(4), None).text == "已己"
    )


def test_look_alikes_share_their_probability_and_obey_an_allowlist():
    labels, classes, probabilities = ["a", "а", "d"], np.array([[3, 2, 1]]), np.array([[0.4, 0.35, 0.25]])
    pooled = pool_look_alikes(classes, probabilities, shapes_of(labels))
    assert pooled[0].tolist() == [[2, 3, 1]]
    assert pooled[1][0].tolist() == pytest.approx([0.6, 0.4, 0])
    reading = decode(*pooled, labels, 4, shapes_of(labels, "a"), np.array([False, True, False, False]))
    assert (reading.text, reading.confidence) == ("a", pytest.approx(0.6))


def test_a_run_of_unknown_words_is_one_mark():
    read = frames((1, 1), (2, 1), (3, 1), (2, 1), (3, 1), (2, 1), (1, 1))
    reading = decode(*read, ["a", " ", "\ufffd"], 4, np.arange(4), None)
    assert (reading.text, len(reading.offsets)) == ("a \ufffd a", 5)


def test_syllables_join_the_second_head_but_stay_where_older_weights_have_them():
    assert ordered("a中한жの") == list("aж中한の")
    assert count_plain(ordered("a中한жの")) == 2
    assert ordered("a한中") == list("a한中")
    assert count_plain(list("a한中")) == 2


def test_the_shipped_alphabet_is_whole():
    labels = set(zoo.load("crnn").labels)
    rows = (bytes((high, low)) for high in range(0xB0, 0xF8) for low in range(0xA1, 0xFF))
    gb2312 = {text for code in rows if (text := code.decode("gb2312", "ignore"))}
    assert gb2312 | set(map(chr, range(32, 127))) | set("喆玥éñß，。《》¥€£°×℃□☑①") <= labels


def test_the_loss_and_its_gradient_are_those_of_ctc_on_the_whole_softmax(typeset_line):
    model = zoo.load("crnn", **TINY)
    model.relabel(list("abc一二三"))
    texts = ["ab一一", "cca", "三"]
    samples = [zoo.Sample(typeset_line(text + "   " * (4 - len(text))), text) for text in texts for _ in range(8)]
    network = model.network
    for arrays in model.make_batches(samples[::-1], np.random.default_rng(0))[:4]:
        batch = {name: torch.tensor(array) for name, array in arrays.items()}
        features = network.forward_features(batch["images"])
        first = network.plain_head(features).log_softmax(-1)
        second = network.ideograph_head(network.squeeze(features)).log_softmax(-1)
        whole = torch.cat([first[..., :-1], first[..., -1:] + second], dim=-1).transpose(0, 1)
        targets, lengths = batch["classes"].gather(1, batch["targets"]), batch["lengths"]
        expected = (
            functional.ctc_loss(whole, targets, torch.full((3,), len(whole)), lengths, reduction="sum") / lengths.sum()
        )
        loss = model.loss(network, batch)
        torch.testing.assert_close(loss, expected)
        gradients = [torch.autograd.grad(value, network.trunk.merge[0].weight) for value in (loss, expected)]
        torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize(
    ("name", "widths"), [("crnn", (16, 104, 16, 1912, 256, 2048, 2040)), ("crnn.classic", (100, 100, 100))]
)
def test_packing_changes_no_frame(name, widths):
    model = zoo.load(name, device="cpu")
    lines = [np.random.default_rng(seed).integers(0, 256, (32, width), np.uint8) for seed, width in enumerate(widths)]
    seen = []
    with torch.no_grad():
        for places, batch in pack(lines):
            together = model.network.forward_features(*map(torch.tensor, batch.values()))
            for line, row, frames in places:
                alone = model.network.forward_features(torch.tensor(lines[line][None, None]))[0]
                torch.testing.assert_close(together[row, frames], alone, atol=1e-4, rtol=1e-4)
                seen.append(line)
    assert sorted(seen) == list(range(len(lines)))


def test_pytorch_reads_as_the_int8_graph_does(typeset_line):
    model, line = zoo.load("crnn", device="cpu"), typeset_line("Receipt 2758 收据")
    assert (model.backend, model.predict(line).text) == ("onnxruntime int8", "Receipt 2758 收据")
    model.use_graph(None)
    assert (model.backend, model.predict(line).text) == ("pytorch", "Receipt 2758 收据")


@pytest.mark.parametrize("em", [16, 20, 26, 32])
def test_a_lone_zero_is_a_digit_and_a_number_keeps_its_space(typeset_line, em):
    texts = ["Total: 0", "Balance: 0", "No. 58", "Order 5"]
    assert [line.text for line in zoo.load("crnn").stream(typeset_line(text, em) for text in texts)] == texts


def test_a_grown_alphabet_reads_as_before(typeset_line):
    model = zoo.load("crnn", device="cpu")
    model.adapt([], "Жж龘")
    assert set("Жж龘") <= set(model.labels)
    assert model.predict(typeset_line("Receipt 2758 收据")).text == "Receipt 2758 收据"


def test_the_fast_trunk_learns_to_read():
    data = zoo.load("synth-lines", characters="0123一口", length=3, wear="none", background="white", distortion="none")
    report = zoo.load("crnn", **TINY).train(
        data, val=data.samples(60, 1), epochs=1, count=3200, batch_size=16, learning_rate=0.008, graph=False
    )
    assert report.metrics["cer"] < 0.25


def test_the_classic_network_is_the_papers_and_learns():
    model, words = zoo.load("crnn.classic", device="cpu"), zoo.load("synth-words").samples(34)
    convolutions = [layer.out_channels for layer in model.network.modules() if isinstance(layer, torch.nn.Conv2d)]
    assert convolutions == [64, 128, 256, 256, 512, 512, 512]
    assert "".join(model.labels) == "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    history = model.train(words[:32], val=words[32:], epochs=3, batch_size=8, optimizer="adamw", graph=False).history
    assert history[-1]["loss"] < 0.6 * history[0]["loss"]


def test_a_vote_reads_more_tilted_signs():
    drawn = zoo.load("synth-lines", language="en", kind="sign", wear="camera", background="grey").samples(150)
    tilted = [
        Image.fromarray(sign.input).rotate(16, Image.BILINEAR, True, fillcolor=int(sign.input[0, 0])) for sign in drawn
    ]
    signs = [zoo.Sample(np.asarray(image) // 2, sign.target) for image, sign in zip(tilted, drawn, strict=True)]
    best, voted = (zoo.load("crnn", vote=vote).eval(signs).metrics for vote in (False, True))
    assert voted["cer"] < best["cer"]


def test_a_second_look_reads_more_signs():
    signs = zoo.load("synth-lines", language="en", length=5, wear="camera", background="photo", distortion="wave")
    once, twice = (zoo.load("crnn", second_look=limit, vote=False).eval(signs, count=300) for limit in (0, 0.6))
    pairs = list(zip(once.results, twice.results, strict=True))
    assert all(second == first for first, second in pairs if first.confidence >= 0.6)
    assert all(second.confidence >= first.confidence for first, second in pairs)
    assert twice.metrics["cer"] < once.metrics["cer"]
