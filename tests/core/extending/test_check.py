"""`zoo check` catches each kind of breach. Each case is the template of `zoo new` with one fault added."""

import json
import re
import textwrap

import pytest

import zoo
from zoo.check import RULES, assert_contract, check
from zoo.check.imports import _modules_after
from zoo.models.examples import drawn_glyphs

BREACHES = {
    "another task's results": (
        "result types",
        """
        def classifications(self, probabilities):
            return [zoo.results.Reading("7", 1.0) for _ in probabilities]
        """,
    ),
    "logits for confidences": (
        "result types",
        """
        def classifications(self, probabilities):
            return super().classifications(probabilities * 100)
        """,
    ),
    "numpy numbers": (
        "result types",
        """
        def classifications(self, probabilities):
            return [zoo.results.Classification("7", row.max(), {}) for row in probabilities]
        """,
    ),
    "statistics of the batch": (
        "batch invariance",
        """
        def encode(self, inputs, rng):
            images = super().encode(inputs, rng)
            return images - images.mean(axis=0)
        """,
    ),
    "sorted and not put back": (
        "order invariance",
        """
        def predict_batch(self, inputs):
            return super().predict_batch(sorted(inputs, key=np.size))
        """,
    ),
    "state outside the file": (
        "save and load",
        """
        sign = 1
        def adapt(self, samples, known_labels):
            super().adapt(samples, known_labels)
            self.sign = -1
        def encode(self, inputs, rng):
            return self.sign * super().encode(inputs, rng)
        """,
    ),
    "a tensor that is not saved": (
        "save and load",
        """
        def build_network(self):
            import torch
            network = super().build_network()
            network.register_buffer("offset", torch.randn(len(self.labels)), persistent=False)
            network.register_forward_hook(lambda module, inputs, output: output + module.offset)
            return network
        """,
    ),
    "no gradient": (
        "falling loss",
        """
        def loss(self, network, batch):
            loss = super().loss(network, batch)
            return loss.detach() + 0 * loss
        """,
    ),
    "a branch that tracing freezes": (
        "export parity",
        """
        def build_predictor(self, network):
            import torch
            class Branching(torch.nn.Sequential):
                def forward(self, images):
                    return super().forward(images if images.std() > 0 else -images)
            return Branching(super().build_predictor(network))
        """,
    ),
    "a fixed batch size": ("export parity", "dynamic_axes = {}"),
    "a verb that it does not own up to": (
        "verbs",
        """
        def generate(self, count, out=None, *, seed=0):
            raise NotImplementedError
        """,
    ),
}


def add_fault(package, methods):
    with (package / "model.py").open("a") as file:
        file.write("\nclass Model(Model):\n" + textwrap.indent(textwrap.dedent(methods), "    ") + "\n")


def failures(name, **options):
    return {outcome.rule: outcome.detail for outcome in check(name, **options) if outcome.status == "failed"}


@pytest.fixture
def without_import_rule(monkeypatch):
    """It starts an interpreter, and has tests of its own."""
    monkeypatch.setitem(RULES, "cheap import", lambda subject: "")


@pytest.mark.parametrize("fault", BREACHES)
def test_it_catches(template, without_import_rule, fault):
    rule, methods = BREACHES[fault]
    add_fault(template("faulty"), methods)
    found = failures("faulty", size=16, channels=8, device="cpu")
    assert rule in found
    assert fault == "a fixed batch size" or not re.match(r"\w+: ", found[rule]), "a crash, not the finding meant"


def test_the_same_model_without_a_fault_passes(template):
    template("sound")
    outcomes = assert_contract("sound", size=16, channels=8)
    assert [outcome.rule for outcome in outcomes if outcome.status == "skipped"] == ["seeded samples"]


@pytest.mark.parametrize(("file", "library"), [("__init__.py", "numpy"), ("model.py", "tensorflow")])
def test_it_catches_a_costly_import(template, site, monkeypatch, file, library):
    package = template("slow")
    (site / "tensorflow.py").touch()  # Stands for a training library, at no cost.
    (package / file).write_text((package / file).read_text() + f"\nimport {library}\n")
    for rule in set(RULES) - {"cheap import"}:
        monkeypatch.setitem(RULES, rule, lambda subject: "")
    _modules_after.cache_clear()
    with pytest.raises(AssertionError, match=f"cheap import: zoo_slow.* imports {library}"):
        assert_contract("slow")


def test_the_command_takes_data_and_fails_on_a_breach(template, without_import_rule, command, tmp_path):
    add_fault(template("faulty"), BREACHES["statistics of the batch"][1])
    for number, sample in enumerate(drawn_glyphs(8, "AB")):
        (tmp_path / "data" / sample.target).mkdir(parents=True, exist_ok=True)
        (tmp_path / "data" / sample.target / f"{number}.png").write_bytes(zoo.images.encode_image(sample.input))
    done = command("check", "faulty", "--data", tmp_path / "data", "--set", "channels=8", "--format", "json")
    outcomes = {row["rule"]: row for row in map(json.loads, done.stdout.splitlines())}
    assert done.exit_code == 1
    assert outcomes["batch invariance"]["status"] == "failed"
    assert outcomes["falling loss"]["status"] == "passed"
    with pytest.raises(zoo.ZooError, match="No data at"):
        command("check", "faulty", "--data", tmp_path / "missing")
