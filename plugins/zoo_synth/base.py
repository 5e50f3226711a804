"""What both generators share: the settings for fonts, text and degradation, and the last steps of an image."""

import logging
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import BeforeValidator

import zoo
from zoo import files_in, images
from zoo.arrays import Array, Rng
from zoo.augment import Augmentation
from zoo_synth.alphabet import CHARACTERS
from zoo_synth.assets import default_folder
from zoo_synth.degradation import Degradation
from zoo_synth.dice import Dice
from zoo_synth.fonts import FontLibrary, open_library
from zoo_synth.languages import LANGUAGES, Language
from zoo_synth.paper import Background, tint
from zoo_synth.text import Texts

SHARES = {code: language.share for code, language in LANGUAGES.items()}


class PrintConfig(zoo.Config):
    #: Font files, or folders of them.
    fonts: Annotated[tuple[Path, ...], BeforeValidator(lambda one: [one] if isinstance(one, str | Path) else one)] = ()
    #: A file of words or sentences, one a line, to draw instead of the built-in text.
    text: Path | None = None
    language: Literal["mixed", *LANGUAGES] = "mixed"  # type: ignore[valid-type]
    background: Literal["mixed"] | Background = "mixed"
    #: A folder of pictures for the photo background. Without it, those of the assets, or scenes painted at random.
    photos: Path | None = None
    wear: Literal["mixed"] | Degradation = "mixed"
    #: RGB with a random ink colour, instead of grey.
    colour: bool = False
    augment: Augmentation | None = None


PrintConfigT = TypeVar("PrintConfigT", bound=PrintConfig)


class PrintGenerator(zoo.Generator[PrintConfigT]):
    @cached_property
    def fonts(self) -> FontLibrary:
        return open_library(self.config.fonts, default_folder())

    @cached_property
    def texts(self) -> Texts:
        return Texts(default_folder(), self.config.text)

    @cached_property
    def photos(self) -> list[Path]:
        if not self.config.photos:
            return sorted((default_folder() / "photos").glob("*.jpg"))
        if not (found := files_in(self.config.photos.expanduser(), images.SUFFIXES)):
            raise zoo.ZooError(f"No pictures in {self.config.photos}.")
        return found

    def check_ready(self) -> None:
        _ = self.fonts, self.texts, self.photos

    def known_labels(self) -> Sequence[str]:
        if not (self.config.fonts or (default_folder() / "fonts").exists()):
            logging.getLogger("zoo").warning(
                "%s has only this machine's fonts and a few phrases. `python -m zoo_synth.assets` installs "
                "the fonts and text that the recipes use.",
                self.name,
            )
        return sorted(set(" ".join(self.texts.users_lines))) or CHARACTERS

    def choose_language(self, dice: Dice) -> Language:
        return LANGUAGES[dice.weighted(SHARES) if self.config.language == "mixed" else self.config.language]

    def choose_content(self, shares: Mapping[str, float], dice: Dice) -> str:
        return dice.weighted(
            {name: share for name, share in shares.items() if self.fonts.unknown.available or name != "unknown"}
        )

    def finish(self, image: Array, polygons: list[Array], dice: Dice, rng: Rng) -> tuple[Array, list[Array]]:
        if self.config.colour:
            image = tint(image, dice)
        return self.config.augment(image, rng, polygons) if self.config.augment else (image, polygons)
