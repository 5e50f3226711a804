"""Models as ONNX: the CPU graph in a weights file, and exported files."""
