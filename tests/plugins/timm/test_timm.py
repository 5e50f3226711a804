import numpy as np
import pytest

import zoo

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
