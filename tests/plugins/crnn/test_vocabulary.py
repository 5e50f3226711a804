import re
import string

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import zoo
from zoo.registry.cards import model_card
from zoo_crnn.decoding import decode
from zoo_crnn.vocabulary import Vocabulary

ALPHABET = [*string.printable[:95], "发", "友"]
LABELS = [
    "Tax Invoice 10452",
    "TOTAL GST 6.00",
    "Milk 250ML",
    "Cola 330CL",
    "Ada Quill",
    "Maria Tan",
    "Eddie",
    "Room 12",
    "发票",
]
VOCABULARY = Vocabulary.of(LABELS)


def frames(text, doubt):
    """`[ab]` is a frame read as a, with the chance `doubt` of being b. `_` is the blank."""
    numbers = {
        character: number for number, character in enumerate(["_", *ALPHABET]) if number == 0 or character != "_"
    }
    pairs = [pair or (sure, "_") for pair, sure in re.findall(r"\[(..)\]|(.)", text)]
    classes = np.array([row for pair in pairs for row in ([numbers[character] for character in pair], [0, 0])])
    chances = [(1 - doubt, doubt) if isinstance(pair, str) else (1, 0) for pair in pairs]
    return classes, np.array([row for chance in chances for row in (chance, (1, 0))], np.float32)


def read(text, doubt=0.3, vocabulary=VOCABULARY):
    classes, probabilities = frames(text, doubt)
    plain = decode(classes, probabilities, ALPHABET, len(ALPHABET) - 1, np.arange(len(ALPHABET) + 1), None)
    return plain, vocabulary.revise(plain, classes, probabilities, ALPHABET)


@pytest.mark.parametrize(
    ("seen", "expected"),
    [
        ("TAX INV[DO]ICE", "TAX INVOICE"),
        ("Tax[_ ]invoice", "Tax invoice"),
        ("I[mn]voice: 12", "Invoice: 12"),
        ("Ada Ta[mn]", "Ada Tam"),
        ("TA[IX]", "TAI"),
        ("Mari[ea]", "Marie"),
        ("GS[1T]", "GS1"),
        ("INV[0O]ICE", "INV0ICE"),
        ("TOT[4A]L", "TOT4L"),
        ("XQZV[DO]K", "XQZVDK"),
        ("Room 1[32]", "Room 13"),
        ("2[75]0ML", "270ML"),
        ("33[0_]0CL", "3300CL"),
        ("6[,.]00", "6,00"),
        ("5.96[B8]", "5.96B"),
        ("Room 4[B8]", "Room 4B"),
        ("[友发]GS[1T]", "友GS1"),
        ("_", ""),
    ],
)
def test_a_misspelt_word_becomes_a_known_one_and_names_codes_and_numbers_stay(seen, expected):
    assert read(seen)[1].text == expected


def test_a_word_read_surely_stays_however_like_a_known_one():
    assert read("Ada Qui[tl]l", doubt=0.05)[1].text == "Ada Quitl"


def test_it_spells_out_no_word_and_grows_with_further_tuning():
    assert not re.search("quill|10452", VOCABULARY.model_dump_json(), re.IGNORECASE)
    grown = Vocabulary.of(["Subtotal"], VOCABULARY)
    assert read("Su[hb]total INV[DO]ICE", vocabulary=grown)[1].text == "Subtotal INVOICE"


@given(
    st.lists(st.tuples(st.sampled_from("TOAL1 _.发"), st.sampled_from("TOAL1 _.")), min_size=1, max_size=12),
    st.floats(0, 0.49),
)
def test_any_frames_give_a_clean_line_with_a_place_for_each_character(pairs, doubt):
    plain, revised = read("".join(f"[{first}{second}]" for first, second in pairs), doubt)
    assert revised.text == " ".join(revised.text.split())
    assert (bool(revised.text), revised.confidence) == (bool(plain.text), plain.confidence)
    assert len(revised.offsets) == len(revised.text)
    assert list(revised.offsets) == sorted(revised.offsets)


def test_the_recogniser_uses_it_unless_it_has_an_allowlist_and_keeps_its_graph(typeset_line, tmp_path):
    zoo.load("crnn", device="cpu", vocabulary=VOCABULARY.model_dump()).save(tmp_path / "a.safetensors")
    for settings, expected in (({}, "TOTAL"), ({"vocabulary": None}, "TDTAL"), ({"allowlist": "TODAL"}, "TDTAL")):
        model = zoo.load(tmp_path / "a.safetensors", device="cpu", **settings)
        assert "vocabulary" not in model_card(model).partition("## Settings")[2]
        assert model.backend == "onnxruntime int8"
        classes, probabilities = frames("T[DO]TAL", 0.2)
        renumbered = np.array([0, *(model.labels.index(character) + 1 for character in ALPHABET)])[classes]
        model.run = lambda _, outputs=(renumbered[None], probabilities[None]): outputs
        assert model.predict(typeset_line("TOTAL")).text == expected
