"""Each trap in pluggy's own loader, and the other ways in which a plugin goes wrong."""

import json

import pytest

import zoo
from zoo.registry.catalog import catalog


def entry(name, architecture="crnn"):
    return f"{{{name}: {{task: recognition, architecture: {architecture}}}}}"


def offering(architecture):
    return f"@hookimpl\ndef zoo_architectures():\n    return {{'{architecture}': 'zoo_db.model:DB'}}"


def names():
    return [model.name for model in zoo.list_models()]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import no_such_library", "No module named 'no_such_library'"),
        ("import sys; sys.exit(3)", "SystemExit: 3"),
        ("def broken(:", "SyntaxError"),
        ("@hookimpl\ndef zoo_tasks():\n    raise RuntimeError('no tasks today')", "no tasks today"),
        ("@hookimpl\ndef zoo_architecture():\n    return {}", "unknown hook 'zoo_architecture'"),
        ("def zoo_architectures():\n    return {}", "lacks the decorator"),
        ("@hookimpl\ndef zoo_architectures():\n    return {'eager': dict}", "module:Class"),
        ("del ZOO_API", "ZOO_API = 1"),
        ("ZOO_API = 2", "needs plugin API 2 and this plugzoo has 1: upgrade plugzoo"),
    ],
)
def test_a_broken_plugin_harms_no_other_and_doctor_names_it(install, command, code, cause):
    install("a-sound", models=entry("earlier"))
    install("b-broken", code, models=entry("lost"))
    install("c-sound", models=entry("later"))

    assert {"crnn", "earlier", "later"} <= set(names())
    assert "lost" not in names()
    doctor = command("doctor")
    assert doctor.exit_code == 1
    assert any("b-broken" in line and cause in line for line in doctor.stdout.splitlines())
    with pytest.raises(zoo.ZooError, match="b-broken"):
        zoo.load("lost")


def test_a_plugin_for_a_newer_api_is_not_blamed_for_its_new_hooks(install):
    install("from-future", "@hookimpl\ndef zoo_datasets():\n    return {}", api=2)
    assert [problem.endswith("upgrade plugzoo") for problem in catalog().problems] == [True]


def test_two_entry_points_of_one_name_both_load_and_are_reported(install):
    install("first-maker", name="digits", models=entry("one"))
    install("second-maker", name="digits", models=entry("two"))
    assert {"one", "two"} <= set(names())
    (problem,) = catalog().problems
    assert "first-maker and second-maker" in problem


def test_an_install_that_is_listed_twice_counts_once(install, tmp_path, monkeypatch):
    checkout = tmp_path / "checkout"
    install("twice-listed", models=entry("once"), into=checkout)
    monkeypatch.syspath_prepend(checkout)
    install("twice-listed", models=entry("once"))
    assert names().count("once") == 1
    assert catalog().problems == []


def test_a_third_party_never_replaces_a_built_in_name(install, caplog):
    install("aaa-usurper", models=entry("synth-lines"))
    assert zoo.load("synth-lines").task_name == "generation"
    assert "'synth-lines' of aaa-usurper is ignored: plugzoo already has that name" in caplog.text


def test_a_model_never_runs_on_another_plugins_architecture_of_the_same_name(install):
    install("rival-crnn", offering("crnn"), models=entry("rival"))
    assert catalog().architectures["crnn"].plugin.distribution == "plugzoo"
    assert "rival" not in names()
    assert "architecture 'crnn' of rival-crnn is ignored: plugzoo" in catalog().problems[0]


def test_a_clash_between_third_parties_names_both(install):
    install("first-maker", models=entry("same"))
    install("second-maker", models=entry("same"))
    assert catalog().problems == ["model 'same' of second-maker is ignored: first-maker already has that name"]


def test_a_reference_that_does_not_resolve_fails_only_its_own_model(install, command):
    install("dangling", offering("ghost").replace("zoo_db.model", "zoo_gone"), models=entry("ghost", "ghost"))
    with pytest.raises(zoo.ZooError, match="dangling could not load zoo_gone:DB"):
        zoo.load("ghost")
    assert "dangling could not load" in command("doctor").stdout


def test_a_plugin_that_prints_does_not_spoil_the_listing(install, command):
    install("chatty", "print('hello')", models=entry("talker"))
    rows = [json.loads(line) for line in command("list", "--format", "json").stdout.splitlines()]
    status = {"state": "to train", "size": None, "score": None}
    assert rows[-1] == {"name": "talker", "task": "recognition", "pretrained": False, "plugin": "crnn"} | status
