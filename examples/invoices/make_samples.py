"""Draws three made-up invoices to try extract.py on: python make_samples.py FOLDER"""

import sys
from pathlib import Path

from PIL import Image, ImageDraw

from zoo.drawing import font
from zoo.files import claim_folder

#: Rows of cells, parted by bars.
INVOICES = {
    "beside.png": """EXAMPLE PAPER LTD
        ||Invoice No:|INV-20417
        ||Due date:|2026-04-13
        ||Date:|2026-03-14
        Item|Quantity|Price|Amount
        Copy paper|200|5.20|1,040.00
        ||Subtotal|1,040.00
        ||Tax 20%|208.00
        ||Total|1,248.00""",
    "below.pdf": """SAMPLE REPAIRS
        Invoice number|Date of issue|Amount due
        77315|5 March 2026|$86.50

        Brake cable||16.50
        Labour||70.00""",
    "chinese.jpg": """|电子发票（普通发票）
        ||发票号码：26310000000048120007
        ||开票日期：2026年03月09日
        项目名称|数量|金额|税额
        技术服务费|1|500.00|30.00
        合计||¥500.00|¥30.00
        价税合计（大写）|伍佰叁拾圆整||（小写）¥530.00""",
}


def main() -> None:
    claim_folder(folder := Path(sys.argv[1]))
    for name, table in INVOICES.items():
        page = Image.new("RGB", (1200, 600), "white")
        for row, cells in enumerate(table.splitlines()):
            for column, text in enumerate(cells.strip().split("|")):
                ImageDraw.Draw(page).text((60 + 280 * column, 50 + 48 * row), text, "black", font(26))
        page.save(folder / name, dpi=(150, 150))


if __name__ == "__main__":
    main()
