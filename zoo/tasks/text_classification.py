"""Classifying texts."""

from zoo.tasks.classification import Classifying


class TextClassification(Classifying):
    name = "text-classification"
    input_kind = "text"
