import pickle
from collections import Counter
from hashlib import blake2b
from itertools import pairwise
from unittest.mock import patch

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn import functional

from zoo_textcnn.config import TextCNNConfig
from zoo_textcnn.layers import ConvBlock
from zoo_textcnn.model import PREDICTION_PADDING, PREDICTION_TOKENS, _similar_lengths
from zoo_textcnn.network import Convolutions
from zoo_textcnn.tokens import Memo, Tokeniser, tokenise
from zoo_textcnn.vocabulary import PAIR, UNKNOWN, Corpus, Vocabulary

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


@pytest.mark.parametrize(("padding", "dilation"), [("valid", 1), ("same", 2), ("causal", 3)])
def test_the_sparse_backward_pass_gives_pytorchs_own_gradients(padding, dilation):
    torch.manual_seed(0)
    config = TextCNNConfig(dimension=4, maps=5, padding=padding, dilation=dilation, dropout=0)
    network, inputs = Convolutions(config, 50, 3), torch.randint(1, 50, (6, 14, 2))
    inputs[0], inputs[1, 3:] = 0, 0
    sparse, dense = (
        torch.autograd.grad(network.train(mode)(inputs).square().sum(), list(network.parameters()))
        for mode in (True, False)
    )
    torch.testing.assert_close(sparse, dense)


def test_the_sampled_loss_is_on_average_the_whole_batchs():
    torch.manual_seed(0)
    network = Convolutions(TextCNNConfig(dimension=4, maps=5, widths=(2,)), 9, 2).eval()
    network.head.bias.data = torch.tensor([1.0, -1.0])
    inputs, targets = torch.randint(1, 9, (400, 3, 2)), (torch.arange(400) < 40).long()
    sampled = torch.stack([network.sampled_loss(inputs, targets, targets.float(), 100) for _ in range(50)])
    torch.testing.assert_close(sampled.mean(), functional.cross_entropy(network(inputs), targets), rtol=0.03, atol=0)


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


@given(st.text() | st.lists(st.sampled_from([*" \t\xa0\x1c'`´ΑΣ好\u0301", "n't", "s", "-lrb-"])).map("".join))
def test_cutting_each_word_once_gives_the_texts_own_tokens(text):
    assert Tokeniser(lambda token: ascii(token).encode())(text).decode() == "".join(map(ascii, tokenise(text)))


def test_a_memo_stays_small(monkeypatch):
    monkeypatch.setattr("zoo_textcnn.tokens.MEMO_SIZE", 3)
    memo, keys = Memo(str.encode), [*"abcde", "long " * 9]
    assert [memo[key].decode() for key in keys] == keys
    assert list(memo) == ["d", "e"]


@given(st.lists(st.lists(st.sampled_from("abcd"), max_size=4).map(" ".join), min_size=1, max_size=12))
def test_terms_are_counted_and_encoded_as_an_exports_preprocessing_says(texts):
    def digest(token):
        return int(blake2b(token.encode(), digest_size=8).hexdigest(), 16)

    def pairs(text):
        digests = list(map(digest, ["", *text.split()]))
        return [(0x9E3779B97F4A7C15 * one + other) % 2**64 for one, other in pairwise(digests)]

    with patch("zoo_textcnn.vocabulary.PART_TEXTS", 5):
        vocabulary = Vocabulary().grown(Corpus(texts), 99, 99)
    held = Counter(term for text in set(texts) for term in {*text.split(), *(f"{PAIR}{p:016x}" for p in pairs(text))})
    assert set(vocabulary.terms[2:]) == {term for term, count in held.items() if count >= 3}

    def bucket(key):
        return vocabulary.buckets and len(vocabulary.terms) + key % vocabulary.buckets

    number = vocabulary.numbers.get
    expected = [
        [number(token, 1), number(f"{PAIR}{pair:016x}", bucket(pair)), bucket(digest(token))][: 2 + bool(bucket(0))]
        for text in texts
        for token, pair in zip(text.split(), pairs(text), strict=True)
    ]
    for each in (vocabulary, pickle.loads(pickle.dumps(vocabulary))):
        assert each.encode(each.read(texts)).tolist() == expected


def test_an_unknown_word_takes_its_stem_or_stays_unknown():
    vocabulary = Vocabulary().grown(Corpus(f"rehash the {last}" for last in "abc"), 10, 10)
    numbers = vocabulary.encode(vocabulary.read(["rehashed theory"]))[:, 0]
    assert [vocabulary.terms[number] for number in numbers] == ["rehash", UNKNOWN]


@given(st.lists(st.integers(0, 40) | st.integers(0, 20_000), max_size=300))
def test_batches_hold_each_text_once_with_little_padding(lengths):
    groups = list(_similar_lengths(lengths))
    assert sorted(index for group in groups for index in group) == list(range(len(lengths)))
    for sizes in ([lengths[index] for index in group] for group in groups):
        assert len(sizes) * max(sizes) - sum(sizes) <= PREDICTION_PADDING
        assert len(sizes) == 1 or len(sizes) * max(sizes) <= PREDICTION_TOKENS
