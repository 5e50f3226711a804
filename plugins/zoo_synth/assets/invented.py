"""Invented names, addresses and companies, the same on every run of one Faker version."""

from collections.abc import Callable, Iterator

from faker import Faker

from ..languages import LANGUAGES
from .manifest import read_manifest

_COUNT = 15_000
_WORDS = read_manifest()["invented"]
_MAKERS: dict[str, Callable[[Faker], str]] = {
    "names": lambda faker: faker.name(),
    "addresses": lambda faker: ", ".join(part.strip(" ,") for part in faker.address().splitlines()),
    "companies": lambda faker: faker.company(),
}


def invented_text() -> Iterator[tuple[str, list[str]]]:
    """Pairs of a file, such as "en/names", and its items."""
    for language, locales, company in (("en", _WORDS["en-locales"], _company), ("zh", ["zh_CN"], _chinese_company)):
        fakers = [Faker(locale, use_weighting=False) for locale in locales]
        for seed, faker in enumerate(fakers):
            faker.seed_instance(seed)
        for kind, make in (_MAKERS | {"companies": company}).items():
            yield f"{language}/{kind}", [make(fakers[index % len(fakers)]) for index in range(_COUNT)]
    for other in LANGUAGES.values():
        if other.locale:
            faker = Faker(other.locale, use_weighting=False)
            faker.seed_instance(0)
            yield f"{other.code}/names", [make(faker) for make in _MAKERS.values() for _ in range(_COUNT // 15)]


def _company(faker: Faker) -> str:
    if faker.boolean():
        return faker.company()
    trade, form = (faker.random.choice(_WORDS[name]) for name in ("en-trades", "en-forms"))
    return f"{faker.last_name()} {trade} {form}"


def _chinese_company(faker: Faker) -> str:
    place = faker.province() if faker.boolean(30) else faker.city_name() + faker.random.choice(["", "市"])
    trade, form = (faker.random.choice(_WORDS[name]) for name in ("zh-trades", "zh-forms"))
    return "".join([place, *faker.random.sample(_WORDS["zh-lucky"], 2), trade, form])
