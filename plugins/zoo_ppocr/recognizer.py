"""PP-OCR's line recogniser, and its CTC decoding."""

import re
from functools import cached_property

import cv2
import numpy as np
from pydantic import Field

import zoo
from zoo.arrays import Array
from zoo.geometry import resize
from zoo.results import Reading
from zoo.tasks.recognition import Seen, restricted
from zoo_ppocr.files import SETTINGS
from zoo_ppocr.part import Part, PartConfig

HEIGHT = 48
#: Each line is padded by its own width alone, so no result depends on its batch. OpenVINO compiles
#: kernels for each new width, which takes longer than reading a line: hence few widths.
WIDTH_STEP = 32
#: The network was trained with this grey to the right of its lines.
PADDING = (128, 128, 128)
LEAST_WIDTH, LEAST_PADDING = 64, 8
#: Narrower lines are not squeezed.
SHORT = 120
#: A squeezed line is read again at full width if a frame by a digit is less likely than this; the second for runs.
DIGIT_CONFIDENCE, RUN_CONFIDENCE = 0.5, 0.9
MAX_ASPECT = 200
#: With an allowlist, a character this far behind the best one is left out rather than forced into the text.
MAX_LOGIT_GAP = 12


class RecognizerConfig(PartConfig):
    per_request = frozenset({"allowlist"})

    #: Read only these characters.
    allowlist: str | None = Field(None, min_length=1)
    #: Lines are first read at this share of their natural width, which takes that share of the time.
    squeeze: float = Field(0.75, ge=0.25, le=1)


class Recognizer(Part[RecognizerConfig]):
    task_name = "recognition"
    config_class = RecognizerConfig
    batch_size = 2
    mean, deviation = (0.5, 0.5, 0.5), (0.5, 0.5, 0.5)
    activation, post_process_name = "Softmax", "CTCLabelDecode"

    @cached_property
    def alphabet(self) -> list[str]:
        """A character for each class: the blank first and the space last."""
        return ["", *self.loaded.post_process.get("character_dict", ()), " "]

    @cached_property
    def _allowed(self) -> Array | None:
        if not (allowlist := self.config.allowlist):
            return None
        if unknown := set(allowlist) - set(self.alphabet):
            raise zoo.ZooError(f"The allowlist has characters that {self.name} cannot read: {''.join(sorted(unknown))}")
        return np.flatnonzero([character in set(allowlist) for character in self.alphabet])

    def check_ready(self) -> None:
        _ = self.alphabet, self._allowed

    def predict_batch(self, inputs: list[Array]) -> list[Reading]:
        return [self._read(image) for image in inputs]

    def _read(self, image: Array) -> Reading:
        if image.shape[1] > MAX_ASPECT * image.shape[0]:
            raise zoo.ZooError(f"A line may be at most {MAX_ASPECT} times as wide as it is high.")
        natural = max(1, round(HEIGHT * image.shape[1] / image.shape[0]))
        # The nearest padded width, filled to its end.
        wanted = max(SHORT, round(self.config.squeeze * natural))
        room = padded_width(wanted - _step(wanted) // 2) - LEAST_PADDING
        width = min(natural, room) if self.config.squeeze < 1 else natural
        reading, logits = self._read_at(image, width)
        if width < natural and _may_lack_digits(reading.text, logits, self.alphabet):
            return self._read_at(image, natural)[0]
        return reading

    def _read_at(self, image: Array, width: int) -> tuple[Reading, Array]:
        padded = padded_width(width)
        line = resize(image, width, HEIGHT)
        line = cv2.copyMakeBorder(line, 0, 0, 0, padded - width, cv2.BORDER_CONSTANT, value=PADDING)
        logits = self.loaded.run({"images": line[None]})[0][0]
        if logits.shape[1] != len(self.alphabet):
            raise zoo.ZooError(
                f"The graph has {logits.shape[1] - 2} characters and its {SETTINGS} lists {len(self.alphabet) - 2}."
            )
        return decode(logits, self.alphabet, self._allowed, padded / width), logits


def _may_lack_digits(text: str, logits: Array, alphabet: list[str]) -> bool:
    """CTC needs a blank frame between equal characters, so squeezing can drop one from a run, as in 1000."""
    if not re.search(r"\d", text):
        return False
    best = logits.argmax(axis=1)
    near_digit = np.convolve([alphabet[number].isdigit() for number in best], np.ones(3), "same") > 0
    least = _probabilities(logits[near_digit], best[near_digit]).min(initial=1)
    return bool(least < (RUN_CONFIDENCE if re.search(r"(\d)\1", text) else DIGIT_CONFIDENCE))


def _probabilities(logits: Array, classes: Array) -> Array:
    """The softmax of each frame, at its class."""
    probabilities: Array = 1 / np.exp(logits - np.take_along_axis(logits, classes[:, None], 1)).sum(axis=1)
    return probabilities


def _step(width: int) -> int:
    return WIDTH_STEP * (1 if width <= 512 else 2 if width <= 1536 else 4)


def padded_width(width: int) -> int:
    width = max(LEAST_WIDTH, width + LEAST_PADDING)
    return width + -width % _step(width)


def decode(logits: Array, alphabet: list[str], allowed: Array | None, stretch: float) -> Reading:
    """The best path through (frames, classes). The frames span `stretch` times the image's width."""
    best = logits.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    text, frames = "", []
    for start, end in zip(starts.tolist(), [*starts[1:].tolist(), len(best)], strict=True):
        character = alphabet[best[start]]
        if character.strip() or (character and text[-1:].strip()):
            text += character
            frames.append(start + int(logits[start:end, best[start]].argmax()))
    text = text.rstrip()
    if not text:
        return Reading("", 0.0)
    frames = frames[: len(text)]
    offsets = [min(1.0, (frame + 0.5) / len(best) * stretch) for frame in frames]
    peaks = logits[frames]
    if allowed is None:
        return Reading(text, float(np.prod(_probabilities(peaks, best[frames]), dtype=float)), offsets)
    rivals = allowed[peaks[:, allowed].argmax(axis=1)]  # The likeliest allowed character, so l becomes 1.
    plausible = peaks.max(axis=1) - peaks[np.arange(len(peaks)), rivals] < MAX_LOGIT_GAP
    choices = [alphabet[number] for number in rivals * plausible]
    seen = map(Seen, text, offsets, choices, _probabilities(peaks, rivals).tolist())
    return restricted(seen, spaces=len(alphabet) - 1 in allowed)
