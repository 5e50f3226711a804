import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

import zoo
from zoo.training import optimizers
from zoo.training.settings import Settings


class Products(TorchDispatchMode):
    """Notes the type of every matrix product."""

    def __init__(self):
        super().__init__()
        self.types = set()

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        result = func(*args, **kwargs or {})
        if "mm" in func.__name__:
            self.types.add(result.dtype)
        return result


@pytest.mark.parametrize(("native", "expected"), [(False, torch.float32), (True, torch.bfloat16)])
def test_muon_multiplies_in_bfloat16_only_where_the_hardware_does(monkeypatch, native, expected):
    monkeypatch.setattr(optimizers, "has_bfloat16", lambda device: native)
    torch.manual_seed(0)
    network = torch.nn.Linear(16, 8)
    before = network.weight.detach().clone()
    optimizer = optimizers.make_optimizer(network, Settings(optimizer="muon", weight_decay=0))
    network.weight.grad = torch.randn(8, 16)
    with Products() as products:
        optimizer.step()
    assert products.types == {expected}
    spectrum = torch.linalg.svdvals(network.weight.detach() - before)
    assert spectrum.max() / spectrum.min() < 1.3  # The update is nearly orthogonal.


@pytest.mark.parametrize(("name", "optimizer"), [("mnist-cnn.classic", "adam"), ("mnist-cnn.quick", "muon")])
def test_the_classic_network_takes_adam_on_any_data(name, optimizer):
    samples = [zoo.Sample(np.eye(28, k=number, dtype=np.uint8) * 255, str(number % 2)) for number in range(4)]
    report = zoo.load(name, device="cpu", pretrained=False).train(samples, epochs=1, graph=False)
    assert report.settings["optimizer"] == optimizer
