import pickle

import numpy as np
import pytest
import torch

import zoo
from zoo_gan.network import Adversaries


def test_shipped_samples_are_read_as_the_digit_asked_for():
    gan = zoo.load("mnist-gan")
    assert gan.eval(count=300).metrics["accuracy"] >= 0.95
    assert gan.predict("2024").image.shape == (28, 112)


def test_samples_of_one_digit_vary():
    threes = np.stack([sample.input.ravel() for sample in zoo.load("mnist-gan").generate(200)[3::10]])
    assert np.corrcoef(threes)[np.triu_indices(20, 1)].mean() < 0.75


def test_it_learns_other_classes_and_its_run_generates(tmp_path):
    numerals = [sample for sample in zoo.load("synth-hanzi").generate(400) if sample.target in "一八十"]
    gan = zoo.load("mnist-gan", pretrained=False, hidden=(64, 128))
    report = gan.train(numerals, val_split=0.25, epochs=2, batch_size=3, learning_rate=0.003, out=tmp_path / "run")
    assert report.metrics["neighbour_accuracy"] > 0.8
    folder = zoo.load(tmp_path / "run").generate(6, tmp_path / "drawn")
    assert sorted(path.name for path in folder.iterdir()) == sorted("一八十")


def test_the_discriminator_is_not_trained_to_be_fooled():
    torch.manual_seed(0)
    network, classes = Adversaries(8, (16,), 2), torch.tensor([0, 1])
    network.discriminator.realness.weight.data.zero_()
    network.discriminator.realness.bias.data.zero_()
    network(torch.rand(2, 1, 28, 28), torch.randn(2, 8), classes).backward()
    # Undecided, it is pulled equally by real and fake images; the generator's loss would tip that balance.
    assert network.discriminator.realness.bias.grad.tolist() == pytest.approx([0, 0], abs=1e-6)


def test_it_draws_the_same_in_a_loader_process():
    gan = zoo.load("mnist-gan", device="cpu")
    assert np.array_equal(gan.sample(5).input, pickle.loads(pickle.dumps(gan)).sample(5).input)


def test_a_label_cannot_leave_the_output_folder(tmp_path):
    gan = zoo.load("mnist-gan")
    gan.labels[0] = "../outside"
    with pytest.raises(zoo.ZooError, match="name of a folder"):
        gan.generate(1, tmp_path / "out")
    assert not (tmp_path / "outside").exists()
