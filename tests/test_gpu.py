import numpy as np
import pytest
import torch

import zoo
from zoo.export.agreement import difference
from zoo.runtime.workers import workers

pytestmark = pytest.mark.gpu

TEXTS = ["Invoice No. 20270102", "血糖 mmol/L 3.9 6.1", "7", "The quick brown fox jumps over the lazy dog, twice."]


def test_auto_chooses_the_card():
    assert zoo.load("crnn").device == "cuda"


def test_a_card_that_is_not_there_is_named():
    with pytest.raises(zoo.ZooError, match="cuda:63"):
        zoo.load("crnn", device="cuda:63")


def test_lines_read_as_on_the_cpu(typeset_line):
    lines = [typeset_line(text) for text in TEXTS]
    on_gpu, on_cpu = (zoo.load("crnn", device=device).predict(lines) for device in ("cuda", "cpu"))
    assert [reading.text for reading in on_gpu] == [reading.text for reading in on_cpu] == TEXTS


def test_a_worn_line_reads_the_same_alone_and_in_a_batch():
    model = zoo.load("crnn", device="cuda")
    lines = [sample.input for sample in zoo.load("synth-lines").samples(100)]
    together, alone = model.predict(lines), [model.predict(line) for line in lines]
    assert [reading.text for reading in together] == [reading.text for reading in alone]
    assert [reading.confidence for reading in together] == pytest.approx([r.confidence for r in alone], abs=0.001)


def test_a_page_reads_as_on_the_cpu(typeset):
    page = typeset([(40, 40 + 60 * row, text) for row, text in enumerate(TEXTS)])
    on_gpu, on_cpu = (zoo.load("ocr", device=device).predict(page) for device in ("cuda", "cpu"))
    assert on_gpu.text == on_cpu.text == "\n".join(TEXTS)
    np.testing.assert_allclose(*([line.polygon for line in read.lines] for read in (on_gpu, on_cpu)), atol=3)


@pytest.mark.parametrize(("name", "data", "count"), [("crnn", "synth-lines", 300), ("db", "synth-pages", 6)])
def test_scores_match_the_cpu(name, data, count):
    on_gpu, on_cpu = (zoo.load(name, device=device).eval(data, count=count).metrics for device in ("cuda", "cpu"))
    assert on_gpu == pytest.approx(on_cpu, abs=0.03)


@pytest.mark.parametrize("precision", ["bf16", "fp16"])
def test_training_in_mixed_precision_gives_weights_that_a_cpu_reads(precision, tmp_path):
    digits = zoo.load("synth-lines", characters="0123456789", length=4, wear="none", background="white")
    model = zoo.load("crnn", device="cuda", pretrained=False, channels=(8, 16, 24, 32, 48, 48), hidden=16)
    samples = digits.samples(1700)
    report = model.train(
        samples[:1600], val=samples[1600:], epochs=5, learning_rate=0.006, precision=precision, workers=2, out=tmp_path
    )
    assert report.metrics["cer"] < 0.1
    assert zoo.load(tmp_path, device="cpu").eval(digits, count=100).metrics["cer"] < 0.1


def test_the_detector_learns():
    pages = zoo.load("synth-pages", width=256, height=256).samples(20)
    model = zoo.load("db", device="cuda", pretrained=False, crop=192)
    history = model.train(pages[:16], val=pages[16:], epochs=4, workers=0, graph=False).history
    assert history[-1]["loss"] < 0.8 * history[0]["loss"]


@pytest.mark.parametrize(
    "name", ["mnist-cnn", "mnist-cnn.tiny", "hanzi-cnn", "sigmoid", "svm", "textcnn", "textcnn.zh"]
)
def test_a_shipped_classifier_answers_as_on_the_cpu(name):
    on_gpu, on_cpu = (zoo.load(name, device=device) for device in ("cuda", "cpu"))
    on_cpu.use_graph(None)
    inputs = on_cpu.example_inputs(12)
    for gap in map(difference, on_gpu.predict(inputs), on_cpu.predict(inputs)):
        assert not gap.mismatch
        assert gap.gap < 0.001


def test_pages_read_the_same_alone_and_spread_over_workers():
    model = zoo.load("ocr", device="cuda")
    pages = [sample.input for sample in zoo.load("synth-pages").samples(12)]
    alone = [model._read_page(page) for page in pages]
    for _ in range(3):
        workers().start_one()
    together = [document.pages[0] for document in model.predict(pages)]
    assert [page.text for page in together] == [page.text for page in alone]
    confidences = [[line.confidence for page in read for line in page.lines] for read in (together, alone)]
    assert confidences[0] == pytest.approx(confidences[1], abs=0.001)


def test_a_batch_that_outgrows_the_memory_is_split(typeset_line):
    model, lines = zoo.load("crnn", device="cuda"), [typeset_line(TEXTS[3])] * 256
    model.predict(lines[:2])
    torch.cuda.empty_cache()
    refusals, total = torch.cuda.memory_stats()["num_ooms"], torch.cuda.mem_get_info()[1]
    torch.cuda.set_per_process_memory_fraction((torch.cuda.memory_reserved() + 100e6) / total)
    try:
        assert {reading.text for reading in model.predict(lines)} == {TEXTS[3]}
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert torch.cuda.memory_stats()["num_ooms"] > refusals
