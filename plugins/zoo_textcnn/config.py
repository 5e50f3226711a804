"""The settings of a TextCNN."""

from typing import Literal

from pydantic import Field, PositiveInt

import zoo


class TextCNNConfig(zoo.Config):
    outside_network = frozenset({"vectors", "extra_words", "max_tokens", "max_pairs", "token_dropout"})

    dimension: int = Field(64, ge=1)
    widths: tuple[PositiveInt, ...] = Field((3, 4, 5), min_length=1)
    #: For each width.
    maps: int = Field(100, ge=1)
    dilation: int = Field(1, ge=1)
    padding: Literal["valid", "same", "causal"] = "same"
    dropout: float = Field(0.5, ge=0, lt=1)
    #: "random" and "tuned" both learn; "tuned", like the other two, starts from pretrained vectors.
    embeddings: Literal["random", "static", "tuned", "two-channel"] = "random"
    #: A word2vec or GloVe text file, "hf://org/repo", or such a model's folder. Training reads it once.
    vectors: str | None = None
    #: How many of its first words join the vocabulary although the training data lacks them.
    extra_words: int = Field(20_000, ge=0)
    #: Whether training adds a linear model of tokens and pairs. Without it, the network is Kim's alone.
    shortcut: bool = True
    #: How many of the training data's commonest tokens, and pairs of tokens, get weights of their own.
    max_tokens: int = Field(50_000, ge=1)
    max_pairs: int = Field(200_000, ge=0)
    #: The share of tokens that training hides as unknown.
    token_dropout: float = Field(0.1, ge=0, lt=1)
