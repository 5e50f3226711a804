"""Pretrained word vectors: from a word2vec or GloVe text file, or from a hub model's embedding table."""

import gzip
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np

from zoo import ZooError, fetch_from_hub
from zoo.arrays import Array
from zoo_textcnn.tokens import tokenise

#: What BERT, GPT-2, T5, Llama and model2vec call their tables.
TABLE_NAMES = ("word_embeddings.weight", "wte.weight", "shared.weight", "embed_tokens.weight", "embeddings")


def read_vectors(source: str, wanted: Collection[str], extra: int, dimension: int) -> dict[str, Array]:
    """Vectors for the `wanted` tokens and the source's first `extra` others, centred and of unit deviation."""
    path = Path(source).expanduser()
    if source.startswith("hf://"):
        files = [fetch_from_hub(f"{source.rstrip('/')}/{name}") for name in ("model.safetensors", "tokenizer.json")]
        vectors = _from_model(files[0], files[1], wanted, extra)
    elif path.is_dir():
        vectors = _from_model(path / "model.safetensors", path / "tokenizer.json", wanted, extra)
    else:
        vectors = _from_text(path, wanted, extra)
    if sum(token in vectors for token in wanted) < 2:
        raise ZooError(f"{source} has no vectors for the words of this data. Is it of another language?")
    return dict(zip(vectors, _resized(np.stack(list(vectors.values())), dimension), strict=True))


def _resized(table: Array, dimension: int) -> Array:
    """Longer vectors keep their principal components, and shorter ones gain zeros."""
    table = table - table.mean(axis=0)
    if table.shape[1] > dimension:
        table = table @ np.linalg.eigh(table.T @ table).eigenvectors[:, ::-1][:, :dimension]
    table = np.pad(table, ((0, 0), (0, dimension - table.shape[1])))
    return np.asarray(table / (table.std() or 1), np.float32)


def _from_text(path: Path, wanted: Collection[str], extra: int) -> dict[str, Array]:
    vectors: dict[str, Array] = {}
    size = 0
    for number, line in _lines(path):
        if number == 1 and len(line.split()) == 2 and all(map(str.isdigit, line.split())):
            continue  # word2vec's count of words and their dimension.
        size = size or len(line.split()) - 1
        word = line.split(maxsplit=1)[0]
        token = word.lower()
        # Files list the commonest spelling first, so that one stands for all cases.
        if token in vectors or not (token in wanted or (extra and tokenise(word) == [token])):
            continue
        values = line.split()[1:]
        if len(values) > size and not _is_number(values[0]):
            continue  # GloVe has a few entries with spaces in them.
        try:
            vector = np.array(values, np.float32)
        except ValueError:
            vector = np.empty(0, np.float32)
        if not size or len(vector) != size or not np.isfinite(vector).all():
            raise ZooError(f"{path}, line {number}: expected a word and {size or 'its'} numbers, with spaces between.")
        vectors[token] = vector
        extra -= token not in wanted
    return vectors


def _is_number(text: str) -> bool:
    return text.lstrip("+-").replace(".", "", 1)[:1].isdigit()


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """One at a time, since these files run to gigabytes."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())
    except (OSError, EOFError) as error:
        raise ZooError(f"Cannot read the vectors {path}: {getattr(error, 'strerror', None) or error}.") from None
    except UnicodeError:
        raise ZooError(f"{path} is not UTF-8 text. Save binary word2vec vectors in the text format.") from None


def _from_model(weights: Path, tokenizer_file: Path, wanted: Collection[str], extra: int) -> dict[str, Array]:
    """A word's vector is the mean of its pieces' rows."""
    from safetensors import safe_open
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_file(str(tokenizer_file))
        with safe_open(weights, "pt") as file:
            names = [name for name in file.keys() if name.endswith(TABLE_NAMES)]  # noqa: SIM118
            table = file.get_tensor(names[0]).float().numpy() if names else None
    except Exception as error:  # The tokenizer's errors share no base class.
        raise ZooError(f"Cannot read {weights.name} and {tokenizer_file.name} in {weights.parent}: {error}") from None
    if table is None:
        raise ZooError(f"{weights} holds no table of word embeddings.")
    tokenizer.no_padding()
    own = dict.fromkeys(tokenizer.decode([number]).strip() for number in range(tokenizer.get_vocab_size()))
    others = [word for word in own if word not in wanted and word.isalpha() and tokenise(word) == [word]]
    special = set(tokenizer.get_added_tokens_decoder())
    vectors = {}
    for word in [*wanted, *others[:extra]]:
        # After a space, as in running text: byte-level tokenizers keep other rows for the start of a text.
        pieces = tokenizer.encode(f" {word}", add_special_tokens=False).ids
        if pieces and special.isdisjoint(pieces):
            vectors[word] = table[pieces].mean(axis=0)
    return vectors
