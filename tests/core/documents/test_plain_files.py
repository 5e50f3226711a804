"""Small files skip Pillow's headers and large JPEGs are decoded small, and neither changes what is seen."""

import io

import numpy as np
import pytest
from PIL import ExifTags, Image

import zoo
from zoo.images import read_image
from zoo.images.plain_files import read_plain

COLOURS = np.random.default_rng(0).integers(0, 256, (21, 30, 4), np.uint8)
PICTURES = [Image.fromarray(COLOURS), Image.fromarray(COLOURS[..., 0])]


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def by_pillow(content, colour):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("zoo.images.read_plain", lambda *_: None)
        return read_image(content, colour=colour)


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [("PNG", mode, {"dpi": (300, 300)}) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")]
    + [("JPEG", mode, {"progressive": progressive}) for mode in ("L", "RGB") for progressive in (False, True)],
)
def test_a_plain_file_has_pillows_pixels(kind, mode, options, colour):
    for picture in PICTURES:
        content = saved((picture.convert("RGB") if mode == "P" else picture).convert(mode), kind, **options)
        assert np.array_equal(read_plain(content, colour), by_pillow(content, colour))


def test_orientation_transparency_and_depth_are_left_to_pillow():
    exif, grey = Image.Exif(), PICTURES[1]
    exif[ExifTags.Base.Orientation] = 6
    files = [saved(grey, "PNG", exif=exif), saved(grey, "JPEG", exif=exif), saved(grey, "PNG", transparency=0)]
    assert [read_plain(content, False) for content in [*files, saved(grey.convert("I;16"), "PNG")]] == [None] * 4


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_file_cut_short_is_refused_without_a_word_from_the_codec(kind, capfd):
    content = saved(PICTURES[1], kind)
    for length in range(1, len(content) - 30, 17):
        with pytest.raises(zoo.ZooError):
            read_image(content[:length])
    assert not capfd.readouterr().err


def test_a_photo_is_decoded_upright_and_no_smaller_than_asked():
    exif, photo = Image.Exif(), Image.linear_gradient("L").resize((1700, 1100)).convert("RGB")
    exif[ExifTags.Base.Orientation] = 6
    content = saved(photo, "JPEG", exif=exif)
    small, whole = (read_image(content, colour=False, least_side=side) for side in (400, 0))
    assert (small.shape, whole.shape) == ((425, 275), (1700, 1100))
    assert np.abs(small - whole[2::4, 2::4].astype(int)).max() <= 2
