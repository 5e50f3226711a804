from zoo.geometry import rectangle
from zoo.results import Line, polygon_of
from zoo.samples import PageLabel, Region
from zoo_ocr.label_alignment import label_lines


def found(text, left, right, top=0):
    return Line(text, 0.5, polygon_of(rectangle(left, top, right, top + 20)))


def labelled(text, left, right, top=0, ignore=False):
    return Region(rectangle(left, top, right, top + 20), text, ignore)


def texts(lines, regions, text=""):
    return [region.text for region in label_lines(lines, PageLabel(text, regions))]


def test_word_boxes_join_into_the_line_that_was_found_and_missed_ones_are_kept():
    words = [labelled("due", 60, 90), labelled("Total", 0, 50), labelled("Missed", 0, 50, top=40)]
    assert texts([found("Tota1 due", 0, 92)], words) == ["Total due", "Missed"]


def test_part_of_a_labelled_box_gets_its_own_words():
    assert texts([found("Tota1 amount", 0, 120)], [labelled("Total amount : 5.00", 0, 300)])[0] == "Total amount"


def test_a_line_with_unreadable_text_gets_no_label():
    regions = [labelled("Total", 0, 50), labelled("###", 60, 90, ignore=True)]
    assert texts([found("Total xx", 0, 92)], regions) == ["Total", "###"]


def test_boxes_one_above_the_other_are_not_joined():
    assert texts([found("Thank you", 0, 99)], [labelled("Thank you", 0, 99), labelled("THANKS", 5, 95, top=8)]) == [
        "Thank you",
        "THANKS",
    ]


def test_without_boxes_a_line_is_looked_up_in_the_pages_text():
    page = "The quick brown\nfox paid 12.50 today\n本发票合计金额为伍佰元整"
    lines = ["he qu1ck brown", "发票合计全额为伍佰", "12.58", "today", "nothing like it"]
    expected = ["The quick brown", "发票合计金额为伍佰", "today"]
    assert texts([found(line, 0, 99) for line in lines], None, page) == expected
