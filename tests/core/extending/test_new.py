import pytest

import zoo
from zoo.check import assert_contract
from zoo.images import encode_image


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


@pytest.mark.parametrize("task", ["recognition", "detection", "text-classification", "new"])
def test_each_template_keeps_the_contract(template, task):
    name = task.replace("-", "") + "demo"
    template(name, task)
    skipped = [outcome.rule for outcome in assert_contract(name, device="cpu") if outcome.status == "skipped"]
    assert skipped == ["seeded samples"] and zoo.load(name).task.name == (name if task == "new" else task)


def test_the_text_classifier_learns_from_little_data(template):
    template("moods", "text-classification")
    model = zoo.load("moods", device="cpu")
    samples = model.task.examples(140)
    model.train(samples[:120], workers=0, graph=False)
    assert model.eval(samples[120:]).metrics["accuracy"] > 0.9


def test_a_new_task_learns_from_its_own_files(template, tmp_path):
    template("ink", "new")
    model, lines = zoo.load("ink", device="cpu"), []
    for number, sample in enumerate(model.task.examples(60)):
        (tmp_path / f"{number}.png").write_bytes(encode_image(sample.input))
        lines.append(f"{number}.png\t{sample.target}\n")
    (tmp_path / "labels.txt").write_text("".join(lines))
    assert model.train(tmp_path, workers=0, graph=False).metrics["mean_error"] < 0.1
    (tmp_path / "labels.txt").write_text("0.png\tdark\n")
    with pytest.raises(zoo.ZooError, match="line 1: expected"):
        model.eval(tmp_path)


@pytest.mark.parametrize(("name", "task", "cause"), [("a", "ocr", "--task takes"), ("detection", "new", "has a task")])
def test_a_task_that_would_not_work_is_refused(command, tmp_path, name, task, cause):
    with pytest.raises(zoo.ZooError, match=cause):
        command("new", name, "--task", task, "--out", tmp_path / "plugin")
    assert not any(tmp_path.iterdir())
