"""Typst, and the fonts that it is given."""

import threading
from functools import cache
from pathlib import Path
from typing import Any, cast

from zoo import ZooError
from zoo.drawing import FONT_FILE

#: The assets' folders that hold each kind of font.
FOLDERS = {"text": ("office",), "mono": ("mono",), "square": ("zh-song", "zh-hei", "zh-kai")}
#: Families too wide for the estimates of a table's columns, or that have no bold.
UNSUITED = ("Mono", "DejaVu", "Bookman", "Gothic", "Franklin", "AR PL", "Wen")
#: Those that come with Typst.
BUILT_IN = {"text": ["Libertinus Serif", "New Computer Modern"], "mono": ["DejaVu Sans Mono"], "square": []}


class Typesetter:
    def __init__(self, assets: Path) -> None:
        import typst

        def fonts(folders: list[Path], embedded: bool = False) -> typst.Fonts:
            return typst.Fonts(False, embedded, [str(folder) for folder in folders if folder.is_dir()])

        folders = {kind: [assets / "fonts" / name for name in names] for kind, names in FOLDERS.items()}
        self.fonts = {
            kind: BUILT_IN[kind]
            + [
                name
                for name in sorted(fonts(paths).families())
                if kind == "mono" or not any(part in name for part in UNSUITED)
            ]
            for kind, paths in folders.items()
        }
        self.fonts["square"] = self.fonts["square"] or fonts([FONT_FILE.parent]).families()[-1:]
        every = [FONT_FILE.parent, *(folder for paths in folders.values() for folder in paths)]
        self._compiler, self._lock = typst.Compiler(font_paths=fonts(every, embedded=True)), threading.Lock()

    def pdf(self, source: str, **options: Any) -> bytes:
        with self._lock:
            return cast(bytes, self._compiler.compile(source.encode(), timestamp=0, pdf_tags=False, **options))

    def checked_pdf(self, source: str) -> bytes:
        """PDF/A has Typst refuse a character that no font has, where it would otherwise draw a box."""
        import typst

        try:
            return self.pdf(source, pdf_standards="a-2b")
        except (typst.TypstError, UnicodeEncodeError) as error:
            raise ZooError(f"The text cannot be set: {error}.") from None


#: Finding the fonts is slow, and a compiler cannot be sent to a loader process.
typesetter = cache(Typesetter)
