"""Image classifiers take the pages of documents, and tensors."""

import csv
import json

import pytest
import torch
from PIL import Image
from typer.testing import CliRunner

import zoo
from zoo.cli import build_app
from zoo.models.examples import drawn_glyphs

SAMPLES = drawn_glyphs(3, "273")
PAGES = [Image.fromarray(sample.input) for sample in SAMPLES]


@pytest.fixture(scope="module")
def model():
    return zoo.load("mnist-cnn", device="cpu")


def test_a_mixed_inbox_gets_a_row_for_each_page(tmp_path):
    PAGES[0].save(tmp_path / "a.png")
    PAGES[1].save(tmp_path / "b.PDF", "PDF", save_all=True, append_images=[PAGES[2]])
    PAGES[2].copy().save(tmp_path / "c.tif", save_all=True, append_images=[PAGES[0].copy()])

    def printed(form):
        arguments = ["predict", "mnist-cnn", str(tmp_path), "--format", form]
        return CliRunner().invoke(build_app(), arguments, catch_exceptions=False).stdout.splitlines()

    for rows in (csv.DictReader(printed("csv")), map(json.loads, printed("json"))):
        assert [f"{row['label']}@{row['page']}" for row in rows] == ["2@1", "7@1", "3@2", "3@1", "2@2"]


def test_a_documents_own_label_is_its_first_pages_in_predicting_and_training(model, tmp_path):
    for page, sample in zip(PAGES, SAMPLES, strict=True):
        (tmp_path / sample.target).mkdir()
        page.save(tmp_path / sample.target / "a.pdf", save_all=True, append_images=[PAGES[0]])
    result = model.predict((tmp_path / "7/a.pdf").read_bytes())
    assert (result.label, [page.label for page in result.pages]) == ("7", ["7", "2"])
    evaluation = model.eval(tmp_path)
    assert len(evaluation.results) == 3 and evaluation.metrics["accuracy"] == 1
    assert [sample.input.shape for sample in model.preload(evaluation.samples)] == [(28, 28)] * 3


def test_a_tensor_in_any_usual_layout_is_its_image(model):
    grey = torch.tensor(SAMPLES[1].input)
    rgb = grey.expand(3, -1, -1)
    tensors = [grey, grey[None], rgb, rgb.permute(1, 2, 0), (rgb / 255).requires_grad_(), rgb.to(torch.bfloat16)]
    assert model.predict(tensors) == [model.predict(SAMPLES[1].input)] * len(tensors)
    assert (
        model.predict(torch.nn.functional.interpolate(rgb[None] / 255, scale_factor=2, mode="bicubic")[0]).label == "7"
    )
    with pytest.raises(zoo.ZooError, match=r"list\(batch\)"):
        model.predict(rgb[None])
    with pytest.raises(zoo.ZooError, match="normalised"):
        model.predict(rgb / 127.5 - 1)


def test_readers_take_tensors_too(typeset_line):
    line = torch.frombuffer(bytearray((image := typeset_line("Total 2048")).tobytes()), dtype=torch.uint8)
    line = line.reshape(image.height, image.width, 3).permute(2, 0, 1) / 255
    assert [zoo.load(name).predict(line).text for name in ("crnn", "ocr")] == ["Total 2048"] * 2
