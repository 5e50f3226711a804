"""Invented names, addresses and companies, the same on every run of one Faker version."""

from collections.abc import Callable, Iterator

from faker import Faker

from ..languages import LANGUAGES

_COUNT = 15_000
_ENGLISH = (
    "en_US", "en_GB", "en_AU", "en_CA", "en_IE", "en_NZ", "en_IN", "en_PH", "en_MS", "en_PK", "id_ID",
)  # fmt: skip
# Faker's own companies are nearly all American partnerships or Chinese network firms.
_ENGLISH_TRADES = (
    "Trading,Hardware,Enterprise,Stationery,Restaurant,Bakery,Pharmacy,Motors,Engineering,Electrical,"
    "Logistics,Holdings,Foods,Mart,Textiles,Printing,Construction,Insurance,Cafe,Books,Laboratories"
)
_ENGLISH_FORMS = "Ltd,Ltd.,Limited,Inc.,LLC,Corp.,& Co.,& Sons,Pty Ltd,Pte Ltd,Sdn Bhd,Sdn. Bhd.,Pvt. Ltd."
_CHINESE_TRADES = (
    "科技,商贸,实业,建筑工程,餐饮管理,医药,食品,物流,机械制造,电子,文化传媒,房地产开发,物业管理,纺织,"
    "化工,汽车销售,教育咨询,投资,农业发展,进出口,酒店,印刷,能源,环保设备"
)
_CHINESE_FORMS = "有限公司,有限公司,有限责任公司,股份有限公司,集团有限公司,（集团）有限公司,中心"
_LUCKY = "华中天金鑫盛达通泰安恒丰兴隆瑞祥宏远东新海永嘉博创宇信诚德康美利源顺和润凯鹏锦龙腾福汇众联"
_MAKERS: dict[str, Callable[[Faker], str]] = {
    "names": lambda faker: faker.name(),
    "addresses": lambda faker: ", ".join(part.strip(" ,") for part in faker.address().splitlines()),
    "companies": lambda faker: faker.company(),
}


def invented_text() -> Iterator[tuple[str, list[str]]]:
    """Pairs of a file, such as "en/names", and its items."""
    for language, locales, company in (("en", _ENGLISH, _company), ("zh", ("zh_CN",), _chinese_company)):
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
    trade, form = (faker.random.choice(options.split(",")) for options in (_ENGLISH_TRADES, _ENGLISH_FORMS))
    return f"{faker.last_name()} {trade} {form}"


def _chinese_company(faker: Faker) -> str:
    place = faker.province() if faker.boolean(30) else faker.city_name() + faker.random.choice(["", "市"])
    trade, form = (faker.random.choice(options.split(",")) for options in (_CHINESE_TRADES, _CHINESE_FORMS))
    return "".join([place, *faker.random.sample(_LUCKY, 2), trade, form])
