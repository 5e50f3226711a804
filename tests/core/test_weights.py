import json

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import zoo
from zoo.models import network_model
from zoo.registry.sources import checksum
from zoo.weights import Graph, Weights, read_weights


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("weights")


@given(
    arrays.arrays(st.sampled_from(["float16", "float32", "int64"]), arrays.array_shapes(min_dims=0)),
    st.lists(st.text()),
)
def test_weights_come_back_whole(folder, tensor, labels):
    part = Weights("inner", "theirs", {"size": 3}, labels, {"a.weight": tensor.T}, Graph(b"graph", "int8", "source"))
    Weights("outer", "ours", {}, parts={"part": part}).write(folder / "model")
    read = read_weights(folder / "model").parts["part"]
    assert (read.labels, read.graph, read.digest()) == (labels, part.graph, part.digest())
    np.testing.assert_array_equal(read.tensors["a.weight"], tensor.T)


@given(st.data())
def test_a_flipped_bit_or_a_cut_is_noticed(folder, data):
    path = folder / "damaged"
    Weights("crnn", "plugzoo", {}, ["a"], {"weight": np.arange(300, dtype=np.float32)}).write(path)
    content = bytearray(path.read_bytes())
    if data.draw(st.booleans()):
        del content[data.draw(st.integers(0, len(content) - 1)) :]
    else:
        content[-data.draw(st.integers(1, 1200))] ^= 1
    path.write_bytes(content)
    with pytest.raises(zoo.ZooError, match="damaged"):
        zoo.load(path)


@pytest.mark.parametrize("entry", [entry for entry in zoo.list_models() if entry.weights], ids=lambda entry: entry.name)
def test_shipped_files_pass_the_checks_that_loading_them_by_name_leaves_out(entry):
    weights = read_weights(zoo.fetch_weights(entry.weights, entry.folder))
    for each in (weights, *weights.parts.values()):
        assert each.graph is None or each.graph.source == each.digest()


def test_a_newer_format_is_refused_by_name(tmp_path):
    safetensors.numpy.save_file({}, tmp_path / "new", {"format_version": "2", "model": json.dumps({}), "sha256": ""})
    with pytest.raises(zoo.ZooError, match="format 2: upgrade"):
        zoo.load(tmp_path / "new")


def test_a_file_whose_plugin_is_absent_names_it(tmp_path):
    Weights("barcodes", "zoo-barcodes", {}).write(tmp_path / "model")
    with pytest.raises(zoo.ZooError, match="install zoo-barcodes"):
        zoo.load(tmp_path / "model")


def test_a_saved_pipeline_holds_its_parts_and_their_graphs(tmp_path, typeset):
    page = typeset([(40, 40, "Saved whole")])
    zoo.load("ocr", **{"detector.threshold": 0.4}).save(tmp_path / "ocr")
    model = zoo.load(tmp_path / "ocr", device="cpu")
    backends = {name: part.backend.removeprefix("onnxruntime ") for name, part in model.parts.items()}
    assert backends == {"detector": "int8", "recognizer": "int8", "layout": "float32"}
    assert (model.parts["detector"].config.threshold, model.predict(page).text) == (0.4, "Saved whole")


def test_a_graph_made_from_other_weights_is_not_used(tmp_path, monkeypatch):
    weights = zoo.load("db").to_weights()
    weights.tensors = {name: tensor * 0 for name, tensor in weights.tensors.items()}
    weights.write(tmp_path / "stale")
    assert zoo.load(tmp_path / "stale", device="cpu").backend == "pytorch"

    source = {"file": "stale", "sha256": checksum(tmp_path / "stale"), "licence": "MIT"}
    entry = {"task": "detection", "architecture": "db", "weights": source}
    (tmp_path / "registry.yaml").write_text(json.dumps({"models": {"stale": entry}}))
    monkeypatch.setenv("ZOO_REGISTRY", str(tmp_path / "registry.yaml"))
    assert zoo.load("stale", device="cpu").backend == "pytorch"


def test_sessions_that_start_ahead_start_once_and_fail_in_the_open(typeset, monkeypatch):
    monkeypatch.setattr(network_model, "cpu_count", lambda: 2)
    page, starts, start = typeset([(40, 40, "Started ahead")]), [], network_model.NetworkModel._start_runner
    monkeypatch.setattr(network_model.NetworkModel, "_start_runner", lambda part: starts.append(part) or start(part))
    assert [result.text for result in zoo.load("ocr", device="cpu").predict([page] * 2)] == ["Started ahead"] * 2
    assert len(starts) == len(set(starts)) == 3

    broken = zoo.load("ocr", device="cpu")
    broken.parts["layout"]._graph = Graph(b"no graph", "float32", "")
    with pytest.raises(zoo.ZooError, match="cannot open the model's graph"):
        broken.predict(page)


def test_editing_the_network_changes_the_prediction(typeset):
    model, page = zoo.load("db", device="cpu"), typeset([(40, 40, "Some text")])
    assert model.predict(page).boxes
    model.network.probability_head[-1].bias.data.fill_(-100)
    assert not model.predict(page).boxes
