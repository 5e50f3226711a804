"""The classes that architectures derive from. They give every model the same verbs."""
