"""Writes api.md from the docstrings of the public modules: python docs/make_api.py"""

import ast
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec, resolve_name
from pathlib import Path

PAGE = Path(__file__).with_name("api.md")
#: All that a plugin may import of the core. tests/test_api.py holds the built-in plugins to it.
PLUGIN_API = (
    "zoo",
    "zoo.arrays",
    "zoo.augment",
    "zoo.check",
    "zoo.data.options",
    "zoo.drawing",
    "zoo.files",
    "zoo.formats",
    "zoo.geometry",
    "zoo.images",
    "zoo.models.image_classifier",
    "zoo.models.layers",
    "zoo.parallel",
    "zoo.results",
    "zoo.tasks.recognition",
    "zoo.training",
)
FOR_PROGRAMS = ("zoo.comparing", "zoo.formats.table", "zoo.reports")
INTRODUCTION = """\
<!-- Generated from the docstrings by `python docs/make_api.py`. Edit those, not this. -->
# API reference

A [plugin](plugins.md) that sets `ZOO_API = 1` may rely on the names on this page, imported from the modules that list
them. Everything else in `zoo` is internal and may change in any release."""


def page() -> str:
    blocks = [INTRODUCTION]
    for heading, modules in (("For plugins and programs", PLUGIN_API), ("For programs", FOR_PROGRAMS)):
        blocks.append(f"## {heading}")
        for module in modules:
            code = "\n\n".join("\n".join(declaration(module, name)) for name in import_module(module).__all__)
            blocks += [f"### {module}", import_module(module).__doc__.strip(), f"```python\n{code}\n```"]
    return "\n\n".join(blocks) + "\n"


def declaration(module: str, name: str) -> list[str]:
    """A name's signature and documentation as its source has them, without its code."""
    lines, tree = _source(module)
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and name in (alias.name for alias in node.names):
            return declaration(resolve_name("." * node.level + node.module, module), name)
        if _name(node) == name:
            return list(_outline(node, lines)) or [name]
    raise LookupError(f"{module} does not define {name}")


def is_documented(outline: list[str]) -> bool:
    return outline[0].startswith("#") or any(line.startswith('    """') for line in outline)


@cache
def _source(module: str) -> tuple[list[str], ast.Module]:
    file = Path(find_spec(module).origin)
    stub = file.with_suffix(".pyi")
    text = (stub if stub.exists() else file).read_text("utf-8")
    return text.split("\n"), ast.parse(text)


def _name(node: ast.stmt) -> str:
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
    return getattr(node, "name", "") or getattr(target, "id", "")


def _outline(node: ast.stmt, lines: list[str]) -> Iterator[str]:
    if not isinstance(node, ast.ClassDef | ast.FunctionDef):
        first = node.lineno - 1
        while lines[first - 1].lstrip().startswith("#:"):
            first -= 1
        yield from (line.replace("#:", "#", 1) for line in lines[first : node.end_lineno])
        return
    yield from (lines[decorator.lineno - 1] for decorator in node.decorator_list if ast.unparse(decorator) != "cache")
    first = node.body[0]
    if ast.get_docstring(node):
        yield from lines[node.lineno - 1 : first.end_lineno]
    elif isinstance(node, ast.FunctionDef):
        yield f"{' ' * node.col_offset}def {node.name}({ast.unparse(node.args)}) -> {ast.unparse(node.returns)}: ..."
    for member in node.body if isinstance(node, ast.ClassDef) else ():
        if _is_public(member):
            yield from _outline(member, lines)


def _is_public(member: ast.stmt) -> bool:
    """Attributes and properties are. So are calls and methods with a docstring; the others are overrides or helpers."""
    name = _name(member)
    if not name or (name.startswith("_") and name not in ("__init__", "__call__")):
        return False
    if not isinstance(member, ast.FunctionDef):
        return True
    is_property = "property" in map(ast.unparse, member.decorator_list)
    return is_property or name == "__call__" or bool(ast.get_docstring(member))


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
