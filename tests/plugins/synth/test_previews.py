import pytest

import zoo


@pytest.mark.parametrize("name", [entry.name for entry in zoo.list_models() if entry.task == "generation"])
def test_every_generators_sample_has_a_picture_and_a_caption(name):
    generator = zoo.load(name, device="cpu")
    picture, caption = generator.preview(generator.sample(0))
    assert picture.shape[2] == 3 and picture.min() < picture.max()
    assert caption.strip() and "array(" not in caption
