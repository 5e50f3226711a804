import numpy as np
import pytest
import timm
import torch

import zoo
from zoo.registry.catalog import catalog
from zoo.registry.status import Status, status_of

COLOURS = {"红": (200, 60, 60), "绿": (60, 130, 60), "蓝": (60, 90, 220)}


def pictures(count, seed):
    rng = np.random.default_rng(seed)
    return [
        zoo.Sample(rng.normal(colour, 25, (*rng.integers(20, 90, 2), 3)).clip(0, 255).astype(np.uint8), label)
        for label, colour in [*COLOURS.items()] * count
    ]


@pytest.mark.parametrize("backbone", ["test_resnet", "test_vit"])
def test_a_backbone_learns_colours_and_predicts_from_its_file(backbone, tmp_path):
    model = zoo.load("timm", backbone=backbone, imagenet=False, size=32)
    model.train(pictures(40, 0), epochs=2, batch_size=8, learning_rate=0.003, out=tmp_path)
    assert zoo.load(tmp_path).eval(pictures(10, 1)).metrics["accuracy"] > 0.9


@pytest.mark.parametrize(("backbone", "rate"), [("test_resnet", 0.002), ("test_vit", 0.0002)])
def test_the_default_rate_suits_the_backbone(backbone, rate):
    def losses(**settings):
        model = zoo.load("timm", backbone=backbone, imagenet=False, size=32)
        return [epoch["loss"] for epoch in model.train(pictures(6, 0), epochs=2, graph=False, **settings).history]

    assert losses() == losses(learning_rate=rate) != losses(learning_rate=0.0005)


def test_an_unknown_backbone_is_named():
    with pytest.raises(zoo.ZooError, match="Did you mean 'resnet18'"):
        zoo.load("timm", backbone="resnet-18").train(pictures(2, 0))


@pytest.fixture
def downloads(monkeypatch):
    """Seeded weights stand in for ImageNet's. It lists the number of classes of each network that asked for them."""
    create, asked = timm.create_model, []

    def seeded(name, pretrained, **options):
        asked.extend([options["num_classes"]] * pretrained)
        torch.manual_seed(0)
        return create(name, **options)

    monkeypatch.setattr(timm, "create_model", seeded)
    return asked


def test_a_backbone_predicts_imagenets_classes_at_once_and_keeps_them_in_a_file(downloads, tmp_path):
    model, picture = zoo.load("timm", backbone="test_resnet.r160_in1k", device="cpu"), pictures(1, 0)[0].input
    assert (model.labels[1], len(set(model.labels)), model.config.size, downloads) == ("goldfish", 1000, 160, [])
    result = model.predict(picture)
    model.save(tmp_path / "own.safetensors")
    again = zoo.load(tmp_path / "own.safetensors")
    assert again.predict(picture).scores == pytest.approx(result.scores, abs=1e-4)
    assert again.network and downloads == [1000]
    with pytest.raises(zoo.ZooError, match="floats from 0 to 1"):
        model.network(torch.zeros(1, 3, 160, 160, dtype=torch.uint8))


def test_training_replaces_imagenets_classes_and_sees_whole_pictures(downloads, tmp_path):
    model = zoo.load("timm", backbone="test_resnet", size=32)
    with pytest.raises(zoo.ZooError):
        model.train(tmp_path / "missing")
    assert model.predict(pictures(1, 0)[0].input).label in model.labels[:1000] != list("0123456789")
    model.train(pictures(4, 0), epochs=1, min_steps=0, graph=False)
    assert (model.labels, model.config.crop, downloads[-1]) == (sorted(COLOURS), None, 3)


def test_it_is_listed_as_a_download_until_its_weights_are_cached(monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    entry = catalog().entry("timm")
    assert status_of(entry) == Status("download", entry.size)
    repository = tmp_path / f"models--{timm.get_pretrained_cfg('resnet18').hf_hub_id.replace('/', '--')}"
    for name in ("refs/main", "snapshots/abc/model.safetensors"):
        (repository / name).parent.mkdir(parents=True)
        (repository / name).write_text("abc")
    assert status_of(entry).state == "ready"


def test_without_imagenets_weights_it_must_be_trained():
    for model in (zoo.load("timm", imagenet=False), zoo.load("timm", pretrained=False)):
        with pytest.raises(zoo.ZooError, match="no trained weights"):
            model.check_ready()
