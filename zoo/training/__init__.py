"""The one training loop, and what a model may add to it. Importing this package imports no torch."""

from zoo.data.opening import VALIDATION, open_data
from zoo.training.callbacks import Callback, FreezeBatchNorm, StartingWeights, Training
from zoo.training.parts import PartTrainer, train_parts
from zoo.training.run import Report
from zoo.training.selection import Candidate, choose
from zoo.training.trainable import Trainable

__all__ = [
    "VALIDATION",
    "Callback",
    "Candidate",
    "FreezeBatchNorm",
    "PartTrainer",
    "Report",
    "StartingWeights",
    "Trainable",
    "Training",
    "choose",
    "open_data",
    "train_parts",
]
