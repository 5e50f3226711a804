import gzip
import hashlib
from collections import Counter
from urllib.request import urlretrieve

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from zoo import Sample, ZooError
from zoo.data.opening import open_data
from zoo.data.options import ReadOptions
from zoo.data.splitting import hold_out
from zoo.images import encode_image
from zoo.tasks.images.classification import ImageClassification


def labels(data, split="train"):
    return [sample.target for sample in open_data(data, ImageClassification(), ReadOptions(split))]


def idx(array):
    return bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes() + array.astype(np.uint8).tobytes()


def write_mnist(folder, name="{}-{}-idx{}-ubyte.gz", pack=gzip.compress):
    for split, digits in (("train", [5, 0, 4]), ("t10k", [7, 2])):
        pixels = np.arange(len(digits) * 784).reshape(-1, 28, 28)
        for kind, array in (("images", pixels), ("labels", np.array(digits))):
            path = folder / name.format(split, kind, array.ndim)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(pack(idx(array)))


def write_images(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(encode_image(np.zeros((4, 4), np.uint8)))


@pytest.mark.parametrize("pack", [gzip.compress, bytes])
@pytest.mark.parametrize(
    "name", ["{}-{}-idx{}-ubyte.gz", "{}-{}.idx{}-ubyte", "raw/{}-{}-idx{}-ubyte", "MNIST/raw/{}-{}-idx{}-ubyte"]
)
def test_idx_folders_give_each_split(tmp_path, name, pack):
    write_mnist(tmp_path, name, pack)
    assert labels(tmp_path) == ["5", "0", "4"]
    assert labels(tmp_path, "test") == ["7", "2"]


def test_an_idx_file_can_be_named_and_keeps_its_pixels(tmp_path):
    write_mnist(tmp_path)
    samples = open_data(tmp_path / "t10k-images-idx3-ubyte.gz", ImageClassification(), ReadOptions())
    assert samples[1].input[1, 2] == (784 + 30) % 256


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("train-images-idx3-ubyte.gz", idx(np.zeros((3, 28, 28)))[:-9], "cut short"),
        ("train-images-idx3-ubyte.gz", gzip.compress(idx(np.zeros((3, 28, 28))))[:-20], "cut short"),
        ("train-images-idx3-ubyte.gz", b"<html>", "not an idx file"),
        ("train-images-idx3-ubyte.gz", b"\0\0\x08\x03" + b"\xff" * 12, "the limit"),
        ("train-labels-idx1-ubyte.gz", idx(np.zeros(2)), "3 images.*2 labels"),
        ("other-train-images-idx3-ubyte", b"", "Cannot tell which"),
    ],
    ids=["short", "short gzip", "html", "huge", "counts", "ambiguous"],
)
def test_bad_idx_files_are_named(tmp_path, name, content, message):
    write_mnist(tmp_path)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ZooError, match=message):
        labels(tmp_path)


def test_the_name_mnist_downloads_once_through_torchvision(tmp_path, monkeypatch, capsys):
    from torchvision.datasets import MNIST

    mirror = tmp_path / "mirror"
    write_mnist(mirror)
    files = [(path.name, hashlib.md5(path.read_bytes()).hexdigest()) for path in mirror.iterdir()]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setattr("torchvision.datasets.utils._get_redirect_url", lambda url, **_: url)
    monkeypatch.setattr("torchvision.datasets.utils._urlretrieve", urlretrieve)  # It can fetch file:// addresses.
    monkeypatch.setattr(MNIST, "resources", files)
    monkeypatch.setattr(MNIST, "mirrors", [f"{(tmp_path / 'absent').as_uri()}/"])
    with pytest.raises(ZooError, match=r"Cannot download MNIST.*four idx files"):
        labels("mnist")
    monkeypatch.setattr(MNIST, "mirrors", [f"{mirror.as_uri()}/"])
    assert labels("mnist") == ["5", "0", "4"]
    monkeypatch.setattr(MNIST, "mirrors", [])
    assert labels("mnist", "test") == ["7", "2"]
    assert not capsys.readouterr().out


def test_class_folders_ignore_clutter(tmp_path, caplog):
    write_images(tmp_path, "一/a.PNG", "一/._a.png", "一/Thumbs.db", ".DS_Store", ".cache/a.png", "__MACOSX/一/a.png")
    write_images(tmp_path, "e\u0301 1/more/b.jpg", "loose.png")
    assert labels(tmp_path) == ["é 1", "一"]
    assert "1 image(s) outside" in caplog.text


def test_split_and_wrapper_folders_are_not_classes(tmp_path):
    write_images(tmp_path, "set/Train/cat/1.png", "set/Train/dog/1.png", "set/val/dog/2.png")
    assert labels(tmp_path) == ["cat", "dog"]
    assert labels(tmp_path, "test") == ["dog"]


def test_a_class_may_be_called_train(tmp_path):
    write_images(tmp_path, "train/1.png", "test/1.png")
    assert labels(tmp_path) == ["test", "train"]


@given(sizes=st.lists(st.integers(2, 40), min_size=1, max_size=6), seed=st.integers(0, 99))
def test_holding_out_loses_nothing_and_takes_from_each_class(sizes, seed):
    samples = [Sample((label, n), str(label)) for label, size in enumerate(sizes) for n in range(size)]
    count = round(0.3 * len(samples))
    rest, held = hold_out(samples, count, seed)
    assert sorted(sample.input for sample in rest + held) == [sample.input for sample in samples]
    assert len(held) == count
    taken = Counter(sample.target for sample in held)
    assert all(taken[str(n)] < size and abs(taken[str(n)] - 0.3 * size) <= 2 for n, size in enumerate(sizes))
