import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from zoo_textcnn.config import TextCNNConfig
from zoo_textcnn.layers import ConvBlock
from zoo_textcnn.model import PREDICTION_PADDING, PREDICTION_TOKENS, _similar_lengths
from zoo_textcnn.network import Convolutions
from zoo_textcnn.tokens import tokenise
from zoo_textcnn.vocabulary import UNKNOWN, Vocabulary

sizes = st.integers(1, 5)


@given(sizes, sizes, st.integers(1, 9), st.sampled_from(["same", "causal"]))
def test_the_block_keeps_length_and_ignores_masked_padding(width, dilation, length, padding):
    torch.manual_seed(0)
    block, sequence = ConvBlock(3, 4, width, dilation, padding), torch.randn(2, length + 3, 3)
    alone = block(sequence[:, :length])
    masked = block(sequence, (torch.arange(length + 3) < length).expand(2, -1))
    assert alone.shape == (2, length, 4)
    torch.testing.assert_close(masked[:, :length], alone)
    assert not masked[:, length:].any()


def test_a_causal_block_never_sees_ahead_and_a_centred_one_does():
    torch.manual_seed(0)
    sequence = torch.randn(1, 8, 3)
    changed = torch.cat([sequence[:, :5], torch.randn(1, 3, 3)], dim=1)
    for padding, unchanged in (("causal", True), ("same", False)):
        block = ConvBlock(3, 16, 3, 2, padding)
        assert torch.allclose(block(sequence)[:, :5], block(changed)[:, :5]) == unchanged


@given(st.sampled_from(["valid", "same", "causal"]), st.integers(1, 3), st.integers(0, 12))
def test_padding_never_changes_the_logits(padding, dilation, length):
    torch.manual_seed(0)
    network = Convolutions(TextCNNConfig(dimension=4, maps=5, padding=padding, dilation=dilation), 9, 3).eval()
    inputs = torch.zeros(1, 20, 2, dtype=torch.long)
    inputs[0, :length] = torch.randint(1, 9, (length, 2))
    torch.testing.assert_close(network(inputs), network(inputs[:, : max(1, length)]))


def test_valid_padding_is_the_papers_convolution():
    torch.manual_seed(0)
    network = Convolutions(TextCNNConfig(dimension=4, maps=5, padding="valid", dilation=2), 9, 3).eval()
    inputs = torch.randint(1, 9, (2, 14, 2))
    sentence = network.embeddings[0][inputs[:, :, 0]].transpose(1, 2)
    pooled = [block.convolution(sentence).relu().amax(dim=2) for block in network.blocks]
    torch.testing.assert_close(network(inputs), network.head(torch.cat(pooled, dim=1)))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("It’s not (very) good, I don't think", "it 's not ( very ) good , i do n't think"),
        ("it 's -LRB- very -RRB- `` good '' , ca n't", "it 's ( very ) \" good \" , ca n't"),
        ("iPhone１５很好用！", "iphone15 很 好 用 !"),
        ("cafe\u0301\u00a0नमस्ते 👍", "café नमस्ते 👍"),
        ("", ""),
    ],
)
def test_tokens(text, tokens):
    assert tokenise(text) == tokens.split()


def test_an_unknown_word_takes_its_stem_or_stays_unknown():
    vocabulary = Vocabulary().grown([["rehash", "the", last] for last in "abc"], 10, 10)
    numbers = vocabulary.encode([["rehashed", "theory"]])[0, :, 0]
    assert [vocabulary.terms[number] for number in numbers] == ["rehash", UNKNOWN]


@given(st.lists(st.integers(0, 40) | st.integers(0, 20_000), max_size=300))
def test_batches_hold_each_text_once_with_little_padding(lengths):
    groups = list(_similar_lengths(lengths))
    assert sorted(index for group in groups for index in group) == list(range(len(lengths)))
    for sizes in ([lengths[index] for index in group] for group in groups):
        assert len(sizes) * max(sizes) - sum(sizes) <= PREDICTION_PADDING
        assert len(sizes) == 1 or len(sizes) * max(sizes) <= PREDICTION_TOKENS
