"""Choosing among cards, with PyTorch's CUDA calls replaced."""

import pytest
import torch

from zoo import ZooError
from zoo.runtime import devices

OLD = RuntimeError("CUDA error: no kernel image is available for execution on the device\nFor debugging...")
NO_ROOM = RuntimeError("CUDA error: out of memory")
ROOMY, CRAMPED = 8 << 30, 200 << 20


@pytest.fixture
def cards(monkeypatch):
    """For each card, the bytes that it has free or the error that it raises."""
    cards, real_ones = [], torch.ones

    def ones(*shape, device):
        if isinstance(card := cards[torch.device(device).index], Exception):
            raise card
        return real_ones(*shape)

    monkeypatch.setattr(devices, "why_no_cuda", lambda: None)
    monkeypatch.setattr(devices, "_gpu_count", lambda: len(cards))
    for cached in ("why_unusable", "_first_fit_card"):
        monkeypatch.setattr(devices, cached, getattr(devices, cached).__wrapped__)
    monkeypatch.setattr(torch, "ones", ones)
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda card: (cards[card], ROOMY))
    monkeypatch.setattr(torch.cuda, "memory_reserved", lambda card: 0)
    return cards


@pytest.mark.parametrize(
    ("present", "chosen", "cause"),
    [
        ([ROOMY], "cuda", ""),
        ([OLD], "cpu", "no kernel image"),
        ([NO_ROOM], "cpu", "out of memory"),
        ([CRAMPED], "cpu", "only 200 MB free"),
        ([CRAMPED, OLD, ROOMY], "cuda:2", ""),
    ],
)
def test_auto_takes_the_first_card_that_works_and_has_room(cards, caplog, present, chosen, cause):
    cards += present
    assert devices.resolve_device("auto") == chosen
    assert cause in caplog.text and bool(cause) == bool(caplog.text)


def test_a_named_card_is_refused_only_if_it_cannot_run(cards):
    cards += [OLD, CRAMPED]
    assert devices.resolve_device("cuda:1") == "cuda:1"
    with pytest.raises(ZooError, match=r"cannot run on cuda:0 .*Use the device 'cpu'"):
        devices.resolve_device("cuda")
