import cv2
import numpy as np
import pytest

import zoo


@pytest.mark.parametrize("name", ["hanzi-cnn", "sigmoid", "svm"])
def test_shipped_models_read_dark_ink_enlarged_and_off_centre(name):
    samples = zoo.load("synth-hanzi", jitter=0.5).generate(60)
    for sample in samples:
        sample.input = np.pad(255 - cv2.resize(sample.input, (140, 140)), ((5, 200), (160, 0)), constant_values=255)
    model = zoo.load(name)
    assert sorted(model.labels) == sorted("零一二三四五六七八九十百千万亿")
    assert model.eval(samples).metrics["accuracy"] > 0.9


def test_every_layer_of_the_smallest_cnn_learns():
    model = zoo.load("hanzi-cnn", pretrained=False, channels=(32, 64), augment=0)
    samples = zoo.load("synth-hanzi").generate(300)
    model.adapt(samples, [])
    before = [weight.detach().clone() for weight in model.network.parameters()]
    report = model.train(samples, epochs=2, batch_size=16, weight_decay=0, graph=False)
    assert report.metrics["accuracy"] > 0.8
    assert not any(old.equal(new) for old, new in zip(before, model.network.parameters(), strict=True))


def test_the_simulator_writes_balanced_class_folders_by_its_seed(tmp_path):
    def written(name, seed):
        folder = zoo.load("synth-hanzi").generate(20, tmp_path / name, seed=seed)
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}

    first = written("a", 1)
    assert sorted(path.parent.name for path in first) == sorted(2 * "一二三四五六七八九十")
    assert first == written("b", 1) != written("c", 2)


def test_the_simulator_draws_only_what_it_knows():
    simulator = zoo.load("synth-hanzi")
    assert simulator.predict("三十").image.shape == (28, 56)
    for text in ("百", "", "一" * 1001):
        with pytest.raises(zoo.ZooError, match="一 二 三"):
            simulator.predict(text)
