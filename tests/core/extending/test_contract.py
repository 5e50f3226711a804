"""Every built-in entry keeps the contract. Those of ppocr are checked beside its other tests, on local graphs."""

import pytest

import zoo
from zoo.check import assert_contract

#: For the large presets: small inputs, a cheap optimiser and no download. The layers stay as they are.
PAPER_DB = {"crop": 64, "crops": 1, "text_heights": (0, 14, 1000), "imagenet": False, "optimizer": "adamw"}
CHEAP = {
    "db": {"crop": 96, "crops": 1},
    "db.resnet18": PAPER_DB | {"learning_rate": 1e-3},
    "db.resnet50": PAPER_DB | {"learning_rate": 1e-3},
    "crnn": {"optimizer": "adamw"},
    "crnn.classic": {"optimizer": "adamw"},
    "mnist-cnn.classic": {"optimizer": "adamw", "learning_rate": 1e-3},
    "timm": {"size": 32, "imagenet": False},
}
ENTRIES = [entry for entry in zoo.list_models() if not entry.name.startswith("ppocr")]


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_entry_keeps_the_contract(entry, device):
    outcomes = assert_contract(entry.name, device=device, **CHEAP.get(entry.name, {}))
    assert all(outcome.detail.startswith("it does not") for outcome in outcomes if outcome.status == "skipped")
