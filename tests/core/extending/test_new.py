import pytest

import zoo


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("my model", "cannot name a Python package"),
        ("花", "cannot name a Python package"),
        ("../up", "cannot name a Python package"),
        ("crnn", "already has a model"),
        ("synth", "would replace the installed package zoo_synth"),
    ],
)
def test_a_name_that_would_not_work_is_refused(command, tmp_path, name, cause):
    with pytest.raises(zoo.ZooError, match=cause):
        command("new", name, "--out", tmp_path / "plugin")
    assert not any(tmp_path.iterdir())


def test_it_writes_to_a_folder_of_its_name_and_over_nothing(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command("new", "My-Flowers.v2")
    model = tmp_path / "My-Flowers.v2" / "zoo_my_flowers_v2" / "model.py"
    model.write_text("edited")
    with pytest.raises(zoo.ZooError, match="already holds files"):
        command("new", "My-Flowers.v2")
    assert model.read_text() == "edited"


@pytest.mark.parametrize("name", ["no", "007"])
def test_a_name_that_yaml_would_convert_stays_text(template, name):
    template(name)
    assert zoo.load(name).name == name
