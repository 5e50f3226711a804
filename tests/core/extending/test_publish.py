import json
import sys
from unittest.mock import create_autospec

import huggingface_hub
import pytest

import zoo
from zoo.registry.sources import checksum


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    """Stands in for the client, with its true signatures, so that nothing is sent."""
    client = create_autospec(huggingface_hub.HfApi, instance=True)
    client.repo_exists.return_value = False
    monkeypatch.setattr(huggingface_hub, "HfApi", lambda: client)
    return client


def card_in(folder):
    return huggingface_hub.ModelCard((folder / "README.md").read_text("utf-8"))


def test_a_run_becomes_a_folder_that_loads_and_nothing_is_sent(command, trained, tmp_path, hub):
    out = tmp_path / "数字 v1"
    command("publish", trained, "--out", out, "--licence", "MIT")
    assert sorted(path.name for path in out.iterdir()) == ["README.md", "model.safetensors"]
    model = zoo.load(trained)
    assert zoo.load(out).predict(model.example_inputs(3)) == model.predict(model.example_inputs(3))
    card = card_in(out)
    assert (card.data.license, card.data.pipeline_tag) == ("mit", "image-classification")
    accuracy = json.loads((trained / "report.json").read_text())["metrics"]["accuracy"]
    assert f"| validation | {accuracy:.4g}" in card.text and checksum(out / "model.safetensors") in card.text
    for file in out.iterdir():
        assert not any(str(path).encode() in file.read_bytes() for path in (trained.parent, tmp_path, sys.prefix))
    assert hub.mock_calls == []
    with pytest.raises(zoo.ZooError, match="already holds files"):
        command("publish", trained, "--out", out)


def test_a_pipeline_keeps_its_graphs_and_names_none_of_the_users_files(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    zoo.load("crnn", rehearsal_data="acme/payslips").save("acme/reader.safetensors")
    command("publish", "ocr", "--set", "recognizer=acme/reader.safetensors", "--out", "shared")
    assert not any(b"acme/" in file.read_bytes() for file in (tmp_path / "shared").iterdir())
    assert "Metrics" not in card_in(tmp_path / "shared").text
    assert zoo.load("shared", device="cpu").parts["recognizer"].backend == zoo.load("crnn", device="cpu").backend


def test_a_text_models_card_has_its_classes_and_none_of_its_words(command, tmp_path):
    name = next(entry.name for entry in zoo.list_models() if entry.architecture == "textcnn" and entry.weights)
    command("publish", name, "--out", tmp_path)
    assert "negative, positive" in card_in(tmp_path).text and "<unk>" not in card_in(tmp_path).text.replace("\\", "")


def test_an_upload_is_private_and_holds_two_files(command, tmp_path, hub):
    assert "hf://me/digits" in command("publish", "mnist-cnn", "--out", tmp_path, "--upload", "me/digits").stdout
    hub.create_repo.assert_called_once_with("me/digits", private=True, exist_ok=False)
    hub.upload_folder.assert_called_once_with(
        repo_id="me/digits", folder_path=tmp_path, allow_patterns=["model.safetensors", "README.md"]
    )
    assert 'zoo.load("hf://me/digits")' in card_in(tmp_path).text and card_in(tmp_path).data.license == "cc-by-sa-3.0"


def test_a_failed_upload_keeps_the_folder_and_no_repository_is_replaced_unasked(command, tmp_path, hub):
    hub.upload_folder.side_effect = OSError("Connection lost")
    with pytest.raises(zoo.ZooError, match=r"Connection lost.*--upload me/digits --force"):
        command("publish", "mnist-cnn", "--out", tmp_path, "--upload", "me/digits")
    hub.repo_exists.return_value, hub.upload_folder.side_effect = True, None
    with pytest.raises(zoo.ZooError, match="me/digits exists"):
        command("publish", tmp_path, "--upload", "me/digits")
    command("publish", tmp_path, "--upload", "me/digits", "--force")
    assert hub.upload_folder.call_count == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["mnist-cnn"], "--out FOLDER"),
        (["mnist-cnn", "--out", "new", "--upload", "digits"], "org/repo"),
        (["mnist-cnn", "--out", "new", "--public"], "go with --upload"),
        (["crnn.classic", "--out", "new"], "no trained weights"),
        ([".", "--upload", "me/digits"], "not a folder that `zoo publish` wrote"),
    ],
)
def test_a_mistake_writes_and_sends_nothing(command, tmp_path, monkeypatch, hub, arguments, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(zoo.ZooError, match=cause):
        command("publish", *arguments)
    assert not any(tmp_path.iterdir()) and hub.mock_calls == []
