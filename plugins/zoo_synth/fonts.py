"""Typefaces, and their glyphs as cached bitmaps."""

import io
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from concurrent.futures import ProcessPoolExecutor
from functools import cached_property
from itertools import accumulate
from pathlib import Path

import numpy as np
from PIL import ImageFont

from zoo import ZooError
from zoo.arrays import Array
from zoo.drawing import FONT_FILE
from zoo.files import write_atomically
from zoo.parallel import cpu_count
from zoo_synth.dice import Dice
from zoo_synth.glyphs import EM, Glyph, cmap, draw_glyph
from zoo_synth.unknown import UnknownScripts

SUFFIXES = (".ttf", ".otf", ".ttc")
#: What Greek, dingbat and other symbol fonts call the glyph at "a".
SYMBOL_NAME = re.compile(r"alpha|a\d+|uni(?!0061)\w+")
ATLAS = ".glyphs.npz"
#: A face that is not from the assets joins each style whose letters it has.
TELLING = {"zh-hei": "这说们", "hant-hei": "這說們", "ja-gothic": "の図働", "ko-gothic": "한국어", "office": "Aa0"}
SQUARE_STYLES = ("zh-", "hant-", "ja-", "ko-")
TRIES = 25


class Face:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._fonts: dict[int, ImageFont.FreeTypeFont] = {}
        self._glyphs: dict[tuple[str, int], Glyph | None] = {}

    @cached_property
    def _atlas(self) -> tuple[dict[str, int], Array, Array] | None:
        """Each character's row, the rows (start, height, width, left, top, advance), and the pixels."""
        if not (path := self.path.with_suffix(ATLAS)).exists():
            return None
        with np.load(path) as atlas:
            places = {chr(code): row for row, code in enumerate(atlas["codes"].tolist())}
            return places, atlas["rows"], atlas["pixels"]

    def write_atlas(self) -> None:
        """Draw every glyph once, for all later runs and all their processes."""
        self.path.with_suffix(ATLAS).unlink(missing_ok=True)
        glyphs = {ord(character): glyph for character in sorted(self.characters) if (glyph := self.glyph(character))}
        starts = accumulate((glyph.bitmap.size for glyph in glyphs.values()), initial=0)
        rows = [(start, *glyph.bitmap.shape, *glyph[1:]) for start, glyph in zip(starts, glyphs.values(), strict=False)]
        pixels = np.concatenate([glyph.bitmap.ravel() for glyph in glyphs.values()])
        file = io.BytesIO()
        np.savez(file, codes=list(glyphs), rows=np.array(rows, np.int32), pixels=pixels)
        write_atomically(self.path.with_suffix(ATLAS), file.getvalue())

    @cached_property
    def characters(self) -> frozenset[str]:
        if self._atlas:
            return frozenset(self._atlas[0])
        try:
            names = cmap(self.path)
            ImageFont.truetype(self.path, EM)
        except Exception:  # The libraries raise many kinds, and a font that cannot be read covers nothing.
            return frozenset()
        # Symbol fonts put other shapes at the letters' code points, which the glyphs' names give away.
        if SYMBOL_NAME.fullmatch(names.get("a", "")):
            return frozenset()
        return frozenset(names)

    def glyph(self, character: str, size: int = EM) -> Glyph | None:
        """None if the face lacks the character, so that no box is ever drawn under a label."""
        try:
            return self._glyphs[character, size]
        except KeyError:
            glyph = self._draw(character, size) if character in self.characters else None
            return self._glyphs.setdefault((character, size), glyph)

    def _draw(self, character: str, size: int) -> Glyph | None:
        if self._atlas and size == EM:
            places, rows, pixels = self._atlas
            start, height, width, *placement = rows[places[character]].tolist()
            return Glyph(pixels[start : start + height * width].reshape(height, width), *placement)
        if size not in self._fonts:
            font = ImageFont.truetype(self.path, size, layout_engine=ImageFont.Layout.BASIC)
            capitals = -font.getbbox("H", anchor="ls")[1] / size
            # Pixel and script faces can be far larger or smaller than their nominal size.
            is_latin = "H" in self.characters and self.characters.isdisjoint("中한")
            if is_latin and capitals > 0 and not 0.56 < capitals < 0.8:
                font = font.font_variant(size=round(size * 0.68 / capitals))
            self._fonts[size] = font
        return draw_glyph(character, self._fonts[size])

    def __reduce__(self) -> tuple[type["Face"], tuple[Path]]:
        return Face, (self.path,)


class FontLibrary:
    """Faces by style, then by family, so that a family with many weights is not drawn more often."""

    def __init__(self, styled: Iterable[tuple[str, Face]], assets: Path) -> None:
        self.unknown = UnknownScripts(assets)
        families: dict[str, dict[str, list[Face]]] = defaultdict(lambda: defaultdict(list))
        for style, face in styled:
            # CJK faces are few, and each weight is worth drawing.
            family = face.path.stem if style.startswith(SQUARE_STYLES) else face.path.stem.partition("-")[0]
            families[style][family].append(face)
        self.styles = {style: list(members.values()) for style, members in families.items()}
        self.faces = [face for members in self.styles.values() for family in members for face in family]
        self._built_in = Face(FONT_FILE)
        self._covering: dict[str, list[Face]] = {}

    def pick(self, weights: Mapping[str, float], dice: Dice, letters: Set[str] = frozenset()) -> Face:
        """A face in one of the weighted styles or, lacking those, any face. If it can, one that has `letters`."""
        present = {style: weight for style, weight in weights.items() if style in self.styles}
        for _ in range(TRIES):
            face = dice.choice(dice.choice(self.styles[dice.weighted(present)]) if present else self.faces)
            if letters <= face.characters:
                break
        return face

    def substitute(self, character: str, size: int, dice: Dice) -> Glyph:
        """The character from another face."""
        if character not in self._covering:
            usual = [face for family in self.styles.get("office", ()) for face in family]
            covering = ([face for face in faces if character in face.characters] for faces in (usual, self.faces))
            self._covering[character] = next(filter(None, covering), [])
        for face in (dice.choice(self._covering[character] or [self._built_in]), self._built_in):
            if glyph := face.glyph(character, size):
                return glyph
        raise ZooError(f"No font here has {character!r} (U+{ord(character):04X}). Give one with `fonts`.")


def open_library(users: Sequence[Path], assets: Path) -> FontLibrary:
    """The user's fonts, else the installed assets, else the system's, else the one in the install."""
    if users:
        faces = [Face(path) for given in users for path in _font_files(given.expanduser())]
        if not any(face.characters for face in faces):
            raise ZooError(f"No usable .ttf, .otf or .ttc font in {', '.join(map(str, users))}.")
        return FontLibrary(_by_script(faces), assets)
    if installed := _font_files(assets / "fonts"):
        return FontLibrary(((path.parent.name, Face(path)) for path in installed), assets)
    system = [Face(path) for folder in _system_folders() for path in _font_files(folder)]
    return FontLibrary(_by_script([*system, Face(FONT_FILE)]), assets)


def write_atlases(assets: Path) -> None:
    with ProcessPoolExecutor(cpu_count()) as workers:
        list(workers.map(Face.write_atlas, map(Face, filter(_lacks_atlas, _font_files(assets / "fonts")))))


def _lacks_atlas(font: Path) -> bool:
    atlas = font.with_suffix(ATLAS)
    return not atlas.exists() or atlas.stat().st_mtime < font.stat().st_mtime


def _by_script(faces: list[Face]) -> list[tuple[str, Face]]:
    styled = [(style, face) for style, letters in TELLING.items() for face in faces if set(letters) <= face.characters]
    return styled or [("office", face) for face in faces if face.characters]


def _font_files(path: Path) -> list[Path]:
    return [path] if path.is_file() else sorted(file for file in path.rglob("*") if file.suffix.lower() in SUFFIXES)


def _system_folders() -> list[Path]:
    if sys.platform == "win32":
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), Path.home() / "Library/Fonts"]
    return [Path("/usr/share/fonts"), Path("/usr/local/share/fonts"), Path.home() / ".local/share/fonts"]
