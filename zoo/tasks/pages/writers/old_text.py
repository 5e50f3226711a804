"""Takes an old OCR layer out of a page, and keeps text that does not say what it shows from being found."""

import logging
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any, Literal, TypeAlias

import pikepdf
from pikepdf import ContentStreamInstruction, Dictionary, Name, Operator

Fate: TypeAlias = Literal["keep", "remove", "silence"]
SHOWING = ("Tj", "TJ", "'", '"')
#: After these, where text goes no longer depends on the text before.
PLACING = ("Td", "TD", "Tm", "T*", "'", '"', "ET")
INVISIBLE, DEEPEST = 3, 32


def replace_old_text(pdf: pikepdf.Pdf, page: pikepdf.Page, fates: Sequence[Fate], name: str) -> None:
    """`fates` has one for each of PDFium's text objects, which are the page's strings in order."""
    if all(fate == "keep" for fate in fates):
        return
    try:
        counter = _Editor(pdf, repeat("keep"))
        counter.edited(page, page.resources, False)
        # Where the two libraries count differently, only what is plainly invisible goes.
        editor = _Editor(pdf, iter(fates) if counter.strings == len(fates) else None)
        if edit := editor.edited(page, page.resources, False):
            page.Contents, page.Resources = pdf.make_stream(edit[0]), edit[1]
    except (pikepdf.PikepdfError, TypeError, ValueError):
        logging.getLogger("zoo").warning("warning: %s is damaged, so its old hidden text stays in the copy.", name)


class _Editor:
    def __init__(self, pdf: pikepdf.Pdf, fates: Iterator[Fate] | None) -> None:
        self.pdf, self.fates, self.strings = pdf, fates, 0
        self.open_forms: list[tuple[int, int]] = []

    def edited(self, content: Any, resources: Any, invisible: bool) -> tuple[bytes, Dictionary] | None:
        """New content and resources, if anything changes. Forms are copied, since other pages may draw them too."""
        steps, written, saved, changed = pikepdf.parse_content_stream(content), list[Any](), [], False
        forms, copies, drawn = resources.get("/XObject", Dictionary()), dict[str, Any](), set()
        for place, step in enumerate(steps):
            operator, operands = str(step.operator), step.operands
            replacement: list[Any] = [step]
            if operator == "q":
                saved.append(invisible)
            elif operator == "Q" and saved:
                invisible = saved.pop()
            elif operator == "Tr" and operands:
                invisible = operands[0] == INVISIBLE
            elif operator in SHOWING and operands and _has_text(operands[-1]):
                self.strings += 1
                fate = next(self.fates) if self.fates else "remove" if invisible else "keep"
                if fate != "keep":
                    replacement, changed = self._without(steps, place, fate, invisible), True
            elif operator == "Do" and operands:
                if (form := self._edited_form(forms.get(operands[0]), resources, invisible)) is not None:
                    copies[name := f"{operands[0]}_{place}"] = form
                    replacement, changed = [_step("Do", Name(name))], True
                else:
                    drawn.add(str(operands[0]))
            written += replacement
        if not changed:
            return None
        resources = Dictionary(dict(resources.items()))
        if copies:  # The originals go with their text, unless they are still drawn.
            replaced = {name.rpartition("_")[0] for name in copies} - drawn
            resources.XObject = Dictionary(
                {name: form for name, form in forms.items() if name not in replaced} | copies
            )
        return pikepdf.unparse_content_stream(written), resources

    def _edited_form(self, form: Any, resources: Any, invisible: bool) -> pikepdf.Stream | None:
        is_form = isinstance(form, pikepdf.Stream) and form.get("/Subtype") == Name.Form
        if not is_form or form.objgen in self.open_forms or len(self.open_forms) > DEEPEST:
            return None
        self.open_forms.append(form.objgen)
        edit = self.edited(form, form.get("/Resources", resources), invisible)
        self.open_forms.pop()
        if not edit:
            return None
        kept = {key: value for key, value in form.items() if key not in ("/Length", "/Filter", "/DecodeParms")}
        return self.pdf.make_stream(edit[0], kept | {"/Resources": edit[1]})

    def _without(self, steps: list[Any], place: int, fate: Fate, invisible: bool) -> list[Any]:
        step = steps[place]
        if fate == "remove" and not _places_others(steps, place, invisible):
            if str(step.operator) in ("'", '"'):  # They also go to the next line.
                return [_step(str(step.operator), *step.operands[:-1], pikepdf.String(""))]
            return []
        return [_step("BDC", Name.Span, Dictionary(ActualText=" ")), step, _step("EMC")]


def _places_others(steps: list[Any], place: int, invisible: bool) -> bool:
    """Whether text that may be visible begins where this string ends."""
    for later in range(place + 1, len(steps)):
        if (operator := str(steps[later].operator)) in PLACING:
            break
        invisible &= operator not in ("Tr", "Q")
        if operator in SHOWING and not invisible:
            return True
    return False


def _has_text(operand: Any) -> bool:
    parts = list(operand) if isinstance(operand, pikepdf.Array) else [operand]
    return any(isinstance(part, pikepdf.String) and bytes(part) for part in parts)


def _step(operator: str, *operands: Any) -> ContentStreamInstruction:
    return ContentStreamInstruction(list(operands), Operator(operator))
