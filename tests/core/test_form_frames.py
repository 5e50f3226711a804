"""A character on a form reads as it does on bare paper, and a character that looks like a frame stays whole."""

import cv2
import numpy as np
import pytest

import zoo
from zoo.images import encode_image
from zoo.models.examples import drawn_glyphs, drawn_line, drawn_pages
from zoo.models.glyphs import Framing

#: Each is a list of lines, around a cell from 40 to 160 in an image of 200.
BOX = [(40, 40, 160, 40), (160, 40, 160, 160), (40, 160, 160, 160), (40, 40, 40, 160)]
RULE = (0, 160, 200, 160)
FRAMES = {
    "box": BOX,
    "open box": BOX[1:],
    "corner": BOX[2:],
    "ruled line": [RULE],
    "ruled paper": [RULE, (0, 40, 200, 40)],
    "comb": [RULE, (40, 125, 40, 160), (160, 125, 160, 160)],
    "table": [RULE, (0, 40, 200, 40), (40, 0, 40, 200), (160, 0, 160, 200)],
    "dashed box": [
        line
        for at in range(40, 160, 11)
        for side in (40, 160)
        for line in ((at, side, at + 6, side), (side, at, side, at + 6))
    ],
    "circle": [],
    "blank": [(30, 160, 170, 160)],
}


@pytest.fixture(scope="module", params=["mnist-cnn", "mnist-cnn.tiny", "hanzi-cnn"])
def reader(request):
    """A model, and a picture of bright ink for each class that it reads on bare paper."""
    model = zoo.load(request.param)
    drawn = zoo.load("synth-hanzi", jitter=0.5) if "hanzi" in request.param else zoo.load("mnist-gan", spread=0.5)
    inks = {sample.target: sample.input for sample in drawn.generate(10)}
    assert read(model, [on_form(ink) for ink in inks.values()]) == list(inks)
    return model, inks


def read(model, images):
    return [result.label for result in model.predict(images)]


def on_form(ink, frame=None, down=0, shade=40, tilt=0):
    sheet = np.full((200, 200), 245, np.uint8)
    for x, y, to_x, to_y in FRAMES.get(frame, ()):
        cv2.line(sheet, (x, y), (to_x, to_y), shade, 1 if "dashed" in frame else 2)
    if frame == "circle":
        cv2.circle(sheet, (100, 100), 68, shade, 2, cv2.LINE_AA)
    place = np.s_[52 + down : 148 + down, 52:148]
    sheet[place] = np.minimum(sheet[place], 255 - cv2.resize(np.asarray(ink), (96, 96)))
    turn = cv2.getRotationMatrix2D((100, 100), tilt, 1)
    return cv2.warpAffine(sheet, turn, (200, 200), borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize("frame", FRAMES)
def test_a_frame_changes_no_label(reader, frame, request):
    model, inks = reader
    if (model.name, frame) == ("mnist-cnn.tiny", "blank"):
        request.applymarker(pytest.mark.xfail(reason="It takes a 0 over a short line for 9, and does not doubt that."))
    # Over a blank that ends in the picture, 一 is 二.
    labels = [label for label in inks if not (frame == "blank" and label in "一二")]
    assert read(model, [on_form(inks[label], frame) for label in labels]) == labels
    assert read(model, [on_form(inks[label], frame, shade=150, tilt=2) for label in labels]) == labels


def test_a_cell_may_be_cut_along_its_box_or_lie_on_a_dark_desk(reader):
    model, inks = reader
    assert read(model, [on_form(ink, "box")[39:162, 39:162] for ink in inks.values()]) == list(inks)
    assert read(model, [np.pad(on_form(ink), 60, constant_values=70) for ink in inks.values()]) == list(inks)


def test_a_stroke_that_crosses_the_frame_stays_whole():
    seven = cv2.polylines(np.zeros((96, 96), np.uint8), [np.array([(25, 10), (70, 10), (40, 90)])], False, 255, 4)
    bare, boxed = (Framing()(on_form(seven, frame, down=28), "certain") for frame in (None, "box"))
    assert np.corrcoef(bare.ravel(), boxed.ravel())[0, 1] > 0.97


def test_characters_that_look_like_frames_stay_whole():
    printed = [sample.input for sample in drawn_glyphs(19, "0146789一二三四五十口回日田国百")]
    written = [255 - cv2.resize(sample.input, (84, 84)) for sample in zoo.load("synth-hanzi", jitter=0.5).generate(10)]
    ring = cv2.ellipse(np.full((200, 200), 255, np.uint8), (100, 100), (50, 80), 0, 0, 360, 0, 3)
    for image in [*printed, *written, ring, on_form(np.zeros((9, 9), np.uint8), "box")]:
        assert np.array_equal(Framing()(image, "certain"), Framing()(image))
    for image in (cv2.resize(cv2.erode(image, np.ones((2, 2))), None, fx=2, fy=2) for image in printed):
        left, top, width, height = cv2.boundingRect(255 - image)
        tight = image[top : top + height, left : left + width]
        assert np.array_equal(Framing()(tight, "certain"), Framing()(tight))


def test_a_model_saved_without_the_setting_keeps_frames(reader):
    model, inks = reader
    weights = model.to_weights()
    del weights.config["remove_frames"]
    boxed = on_form(next(iter(inks.values())), "box")
    assert np.array_equal(model.copy(weights).frame(boxed), model.config.framing(boxed))
    assert not np.array_equal(model.frame(boxed), model.config.framing(boxed))


def test_a_phone_photo_of_a_box_reads_from_its_path_and_its_bytes(reader, tmp_path):
    model, inks = reader
    label, ink = list(inks.items())[4]
    photo = cv2.resize(on_form(ink, "box", tilt=3), (2000, 2000)) * np.linspace(0.6, 1, 2000, dtype=np.float32)
    (path := tmp_path / "photo.jpg").write_bytes(encode_image(photo.astype(np.uint8), ".jpg"))
    first, second = model.predict([path, path.read_bytes()])
    assert (first.label, first.scores) == (label, second.scores)


def test_confidence_falls_on_what_is_not_its_kind_of_glyph(reader):
    model, inks = reader
    noise = cv2.resize(np.random.default_rng(0).integers(0, 2, (16, 16), np.uint8) * 255, (128, 128))
    letters = [sample.input for sample in drawn_glyphs(6, "KMW猫水票")]
    others = [*letters, drawn_line("TOTAL 2048", 30), drawn_pages(1)[0].input, np.pad(noise, 20)]
    assert max(result.confidence for result in model.predict(others)) < (0.9 if "tiny" in model.name else 0.6)
    assert np.median([result.confidence for result in model.predict(list(map(on_form, inks.values())))]) > 0.95
