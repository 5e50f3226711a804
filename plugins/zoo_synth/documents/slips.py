"""Till receipts and Chinese VAT invoices."""

from zoo_synth.documents.tables import Cell, Table, table, typeset
from zoo_synth.documents.writer import Writer, call, joined, quoted

EMPHASES: list[dict[str, object]] = [{}, {}, {}, {"weight": 700}, {"size": "1.3em"}]


def _row(w: Writer, *texts: str, **style: object) -> str:
    """One line, with its parts spread over the width."""
    body = w.ink(w.label("paragraph"), ";h(1fr);".join(map(quoted, texts)).join("{}"), **style)  # type: ignore[arg-type]
    return call("par", body)


def _figures(w: Writer, names: list[str]) -> str:
    """An item's code, quantity, price and amount, on the line below its name."""
    number = w.label("paragraph")
    cells = [w.ink(number, quoted(w.phrase(name)[:10])) for name in names]
    return call("grid", *cells, columns=["1.4fr", "0.4fr", "1fr", "1fr"], align=["left", "right", "right", "right"])


def receipt(w: Writer) -> str:
    dice = w.dice
    w.size, w.justify, w.spacing = 9.0, False, w.leading
    w.font = w.mono if not w.square and dice.chance(0.6) else w.font
    width, case = dice.uniform(190, 280), dice.choice((str, str.upper))
    room = int(width / (20 if w.square else 11))
    mark = dice.choice(("", "", "line", "line", "-", "-", "=", "*"))

    def divider() -> str:
        if len(mark) == 1:
            return call("par", w.ink(w.label("paragraph"), call("dots", quoted(mark))))
        return "line(length:100%,stroke:0.5pt)" if mark else w.gap(0.5, 1.2)

    def phrase(name: str) -> str:
        return case(w.phrase(name))[:room]

    parts = [
        w.line("heading", case(w.phrase("companies")), "center", 1, size=f"{dice.uniform(1, 1.6):.1f}em", weight=700)
    ]
    parts += [w.line("paragraph", case(w.phrase("address")), "center") for _ in range(dice.randint(1, 4))]
    parts.append(divider())
    for _ in range(dice.randint(1, 5)):
        parts.append(_row(w, *(f"{phrase('till')}: {phrase('value')}"[:room] for _ in range(dice.randint(1, 2)))))
    parts.append(divider())
    style = dice.randrange(3)
    if style == 0:
        parts.append(
            table(w, width, dice.randint(2, 9), ["goods", "digit", "sum", "sum"], dice.choice(("none", "head")))
        )
    elif dice.chance(0.5):
        parts += [_figures(w, ["till"] * 4) if style == 2 else _row(w, phrase("till"), phrase("till")), divider()]
    lead, flag = dice.choice(("", "digit", "#4-6")), dice.choice(("", "", " S", " T"))
    for _ in range(round(dice.scale(1, 14)) if style else 0):
        name = f"{lead and w.phrase(lead)} {phrase('goods')}".strip()
        if style == 2:
            parts += [_row(w, name), _figures(w, ["code", "digit", "sum", "sum"])]
            continue
        parts.append(_row(w, name, w.phrase("sum") + flag))
        while dice.chance(0.2):
            parts.append(_row(w, "  " + dice.choice((phrase("goods"), f"{w.phrase('digit')} X {w.phrase('sum')}"))))
    parts.append(divider())
    totals = [
        _row(w, phrase("till")[:16] + dice.choice(("", ":")), w.phrase("price"), **dice.choice(EMPHASES))
        for _ in range(dice.randint(2, 7))
    ]
    parts += [call("pad", joined(totals), left=dice.choice(("0%", "0%", "25%"))), divider()]
    if dice.chance(0.3):
        parts += [table(w, width, dice.randint(1, 2), ["levy", "sum", "sum"], "none"), w.gap()]
    parts += [w.line("paragraph", case(w.phrase("courtesy")), "center") for _ in range(dice.randint(1, 3))]
    return w.page(parts, width + 30, None, 15.0)


def invoice(w: Writer) -> str:
    dice = w.dice
    w.size, w.justify, w.leading, w.spacing = 9.0, False, 0.35, 0.4
    title = w.line(
        "heading",
        dice.choice(("电子发票（普通发票）", "增值税专用发票", "增值税电子普通发票")),
        "center",
        1,
        size="2em",
    )
    codes = (("发票号码", "#8-20"), ("开票日期", "date"), ("发票代码", "#12"), ("校验码", "#20"))[: dice.randint(2, 4)]
    numbers = [w.line("paragraph", f"{name}：{w.phrase(value)}") for name, value in codes]
    parts = [call("grid", "[]", title, joined(numbers), columns=["1fr", "2fr", "1.2fr"]), w.gap(0.5, 1.2)]

    def party(name: str, count: int) -> list[str]:
        side = w.text("paragraph", "\n".join(name))
        entries = (
            ("名称", "companies"),
            ("纳税人识别号", "X18"),
            ("地址、电话", "addresses"),
            ("开户行及账号", "#16"),
        )[:count]
        return [side, joined(w.line("paragraph", f"{key}：{w.phrase(value)[:20]}") for key, value in entries)]

    def boxes(*cells: str, columns: list[object]) -> str:
        return call(
            "block", call("table", *cells, columns=columns, stroke="0.6pt", inset=4.0, align="horizon"), spacing=0.0
        )

    old, halves = dice.chance(0.5), [18.0, "1.4fr", 18.0, "1fr"]
    buyer = party("购买方", 4) if old else party("购买方信息", 2)
    other = (
        [w.text("paragraph", "密\n码\n区"), w.text("paragraph", "\n".join(w.phrase("X27") for _ in range(4)))]
        if old
        else party("销售方信息", 2)
    )
    parts.append(boxes(*buyer, *other, columns=halves if old else [18.0, "1fr"] * 2))
    goods = Table(["goods", "code", "unit", "digit", "sum", "sum", "percent", "sum"], head_rows=1)
    names = (
        "货物或应税劳务、服务名称" if old else "项目名称",
        "规格型号",
        "单位",
        "数量",
        "单价",
        "金额",
        "税率",
        "税额",
    )
    goods.cells = [Cell(0, column, name) for column, name in enumerate(names)]
    for row in range(1, (rows := dice.randint(1, 6)) + 1):
        goods.cells += [
            Cell(row, column, w.phrase(name)[:18] * (column not in (1, 2) or dice.chance(0.6)))
            for column, name in enumerate(goods.columns)
        ]
    goods.cells += [
        Cell(rows + 1, column, text)
        for column, text in ((0, "合      计"), (5, "¥" + w.phrase("sum")), (7, "¥" + w.phrase("sum")))
    ]
    parts.append(
        call(
            "block",
            typeset(w, goods, 550, 9.0, "columns" if old else "none"),
            width="100%",
            stroke="0.6pt",
            inset="(y:3pt)",
            spacing=0.0,
        )
    )
    total = _row(
        w,
        "价税合计（大写）",
        "{}佰{}拾{}圆整".format(*(w.phrase("capital") for _ in range(3))),
        "（小写）¥" + w.phrase("sum"),
    )
    parts.append(boxes(total, columns=["1fr"]))
    cells = [
        *(party("销售方", 4) if old else []),
        w.text("paragraph", "备\n注"),
        w.text("paragraph", w.words(dice.uniform(2, 30))),
    ]
    parts += [boxes(*cells, columns=halves if old else [18.0, "1fr"]), w.gap(0.5, 1)]
    parts.append(_row(w, *(f"{name}：{w.phrase('person')}" for name in ("开票人", "收款人", "复核")[: 1 + 2 * old])))
    return w.page(parts, 600.0, None, 25.0)
