"""What `--ray` settles before any worker starts."""

import inspect
import logging
import pickle
import socket
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zoo
from zoo.cli.ray_option import take_address
from zoo.cluster import worker
from zoo.cluster.connection import check_usable
from zoo.cluster.model_bundle import ModelBundle
from zoo.cluster.predicting import RayPredictor
from zoo.cluster.resources import Resources, plan_resources
from zoo.cluster.retry_tracker import RetryTracker
from zoo.cluster.telemetry import without_api_server


def test_ray_starts_its_api_server_by_the_method_that_is_replaced():
    from ray._private.node import Node

    assert "self.start_api_server(" in inspect.getsource(Node.start_head_processes)
    with without_api_server():
        assert isinstance(Node.start_api_server, Mock)


def test_gpu_workers_share_the_cards_and_the_cpus_beside_them():
    nodes = [{"CPU": 8}, {"CPU": 16, "GPU": 1}, {"CPU": 64, "GPU": 2}]
    assert plan_resources(nodes, "auto") == plan_resources(nodes, "cuda") == Resources(workers=12, cpus=4, gpus=0.25)
    assert plan_resources(nodes, "cpu") == Resources(workers=88, cpus=1, gpus=0)
    with pytest.raises(zoo.ZooError, match="No usable GPU"):
        plan_resources(nodes[:1], "cuda")
    with pytest.raises(zoo.ZooError, match="no CPUs"):
        plan_resources([{"memory": 1}], "auto")


@given(st.lists(st.fixed_dictionaries({"CPU": st.integers(1, 200), "GPU": st.integers(0, 8)}), min_size=1))
def test_every_worker_finds_a_place(nodes):
    plan = plan_resources(nodes, "auto")
    places = [min(node["CPU"] // plan.cpus, round(node["GPU"] / plan.gpus) if plan.gpus else 999) for node in nodes]
    assert 1 <= plan.workers <= sum(places)


@pytest.mark.parametrize(
    ("line", "address"),
    [
        ("ocr scans --ray", "local"),
        ("ocr --ray scans", "local"),
        ("--ray auto ocr scans", "auto"),
        ("ocr --ray head-1.lan:6379 scans", "head-1.lan:6379"),
        ("ocr scans --ray [::1]:6379", "[::1]:6379"),
    ],
)
def test_the_address_may_be_left_out(monkeypatch, line, address):
    monkeypatch.setattr(sys, "argv", ["zoo", "predict", *line.split()])
    name, *inputs = line.replace("--ray", "").split()
    assert take_address(name, inputs) == (address, "ocr", ["scans"])


def test_what_cannot_work_is_refused_before_ray_starts(monkeypatch):
    with socket.socket() as unheard, pytest.raises(zoo.ZooError, match="No Ray cluster answers"):
        unheard.bind(("127.0.0.1", 0))
        check_usable(f"127.0.0.1:{unheard.getsockname()[1]}")
    with pytest.raises(zoo.ZooError, match="--ray auto"):
        check_usable("ray://127.0.0.1:10001")
    with pytest.raises(zoo.ZooError, match="hands out the cards"):
        RayPredictor(zoo.load("crnn", device="cpu"), {}, "cuda:1", "local")
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(zoo.ZooError, match=r"plugzoo\[ray\]"):
        check_usable("local")


@pytest.mark.parametrize("whole", [True, False])
def test_a_model_given_as_a_path_opens_where_that_path_is_not(tmp_path, typeset, whole):
    path = tmp_path / "mine.safetensors"
    zoo.load("ocr" if whole else "crnn", device="cpu").save(path)
    name, overrides = (str(path), {}) if whole else ("ocr", {"recognizer": str(path)})
    overrides["recognizer.allowlist"] = "0123456789"
    model = zoo.load(name, device="cpu", **overrides)
    sent = pickle.dumps(ModelBundle.of(model, overrides))
    path.unlink()
    page = typeset([(20, 20, "Ref 20270")], (300, 90))
    result = pickle.loads(sent).open("cpu").predict(page)
    assert result == model.predict(page)
    assert result.text == "20270"


def test_a_worker_with_other_weights_under_the_same_name_refuses():
    bundle = ModelBundle.of(zoo.load("ocr", device="cpu"), {})
    bundle.checksums[0] = "0" * 64
    with pytest.raises(zoo.ZooError, match="same versions"):
        bundle.open("cpu")


def test_workers_that_keep_dying_as_they_load_end_the_job(monkeypatch, tmp_path):
    tracker = RetryTracker(pickle.dumps(ModelBundle.of(zoo.load("crnn", device="cpu"), {})))
    handle = SimpleNamespace(**{name: SimpleNamespace(remote=getattr(tracker, name)) for name in ("begin", "bundle")})
    monkeypatch.setattr(worker.ray, "get", lambda value: value)
    monkeypatch.setattr(worker, "_configure", lambda *_: None)
    monkeypatch.setattr(logging.getLogger("zoo"), "handlers", [])
    monkeypatch.setattr(ModelBundle, "open", lambda *_: sys.exit())
    for _ in range(2 * worker.STARTS):
        with pytest.raises(SystemExit):
            worker.Worker(handle, tmp_path, "cpu", 1, workers=2)
    answer = worker.Worker(handle, tmp_path, "cpu", 1, workers=2)({"number": 0, "inputs": pickle.dumps(["a.png"])})
    assert "died as they loaded it" in str(pickle.loads(answer["answer"]).outcomes)
