"""Handwritten Chinese numerals: a convolutional classifier and a simulator."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"hanzi-cnn": "zoo_hanzi.model:HanziCNN", "synth-hanzi": "zoo_hanzi.simulator:SynthHanzi"}
