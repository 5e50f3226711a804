"""Page layout: a graph network over a page's words and ruling lines finds its blocks, tables and reading order."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"layout": "zoo_layout.model:LayoutModel"}
