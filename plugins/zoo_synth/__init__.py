"""Generators of labelled print: `synth-lines`, `synth-pages` and `synth-docs`."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {
        "synth-lines": "zoo_synth.lines:SynthLines",
        "synth-pages": "zoo_synth.pages:SynthPages",
        "synth-docs": "zoo_synth.documents.model:SynthDocs",
    }
