import io
import zlib
from pathlib import Path

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from pikepdf import Dictionary, Name
from PIL import Image

from zoo import ZooError
from zoo.formats import render
from zoo.images import open_pages
from zoo.registry.catalog import catalog
from zoo.results import Document, Line, Page

HELVETICA = {"/F": {"/Type": Name.Font, "/Subtype": Name.Type1, "/BaseFont": Name.Helvetica}}
FULL = b"420 0 0 160 0 0 cm /Scan Do"


def saved(pdf, **options):
    pdf.save(file := io.BytesIO(), **options)
    return file.getvalue()


def scan_pdf(image, content=FULL):
    """One unit a pixel. /Form draws the scan too, and shares the page's resources."""
    pdf = pikepdf.new()
    page = pdf.add_blank_page(page_size=image.size)
    scan = pdf.make_stream(zlib.compress(image.convert("L").tobytes()), Subtype=Name.Image, Filter=Name.FlateDecode)
    scan.Width, scan.Height, scan.BitsPerComponent, scan.ColorSpace = *image.size, 8, Name.DeviceGray
    page.Resources = pdf.make_indirect(Dictionary(XObject=Dictionary(Scan=scan)))
    form = pdf.make_stream(FULL, Subtype=Name.Form, BBox=[0, 0, *image.size], Resources=page.Resources)
    page.Resources.XObject.Form = form
    page.Contents = pdf.make_stream(content)
    return pdf


def annotate(pdf, subtype, rectangle, drawing=None, **entries):
    annotation = pdf.make_indirect(Dictionary(Type=Name.Annot, Subtype=subtype, Rect=rectangle, F=4, **entries))
    if drawing:
        box = [0, 0, rectangle[2] - rectangle[0], rectangle[3] - rectangle[1]]
        look = pdf.make_stream(drawing, Subtype=Name.Form, BBox=box, Resources={"/Font": HELVETICA})
        annotation.AP = Dictionary(N=look)
    pdf.pages[0].Annots = pikepdf.Array([*pdf.pages[0].get("/Annots", ()), annotation])
    if subtype == Name.Widget:
        pdf.Root.AcroForm = Dictionary(Fields=[annotation], DA="/F 24 Tf 0 g", DR={"/Font": HELVETICA})
    return pdf


def filled_form(image, value, drawn=True):
    drawing = f"BT /F 24 Tf 4 10 Td ({value}) Tj ET".encode() if drawn else None
    pdf = annotate(scan_pdf(image), Name.Widget, [26, 30, 330, 70], drawing, FT=Name.Tx, T="name", V=value)
    pdf.Root.AcroForm.NeedAppearances = not drawn
    return saved(pdf)


def searchable(ocr, *sources):
    return render("pdf", ocr.task, [(source, ocr.predict(source)) for source in sources])


def shown(content):
    document = pdfium.PdfDocument(content)
    document.init_forms()
    pictures = [np.array(page.render(2).to_numpy()) for page in document]
    document.close()
    return pictures


def words_in(content, page=0, **bounds):
    document = pdfium.PdfDocument(content)
    words = document[page].get_textpage().get_text_bounded(**bounds).split()
    document.close()
    return words


def assert_same_look(output, *inputs):
    for after, before in zip(shown(output), (page for content in inputs for page in shown(content)), strict=True):
        assert before.min() < 100 and np.array_equal(after, before)


@pytest.mark.parametrize(
    "content",
    [FULL, b"/Form Do", b"q q " + FULL, b"420 0 0 160 0 0 cm Q /Scan Do", b"0 60 420 100 re W n " + FULL + b" % end"],
    ids=["plain", "in a form", "q left open", "stray Q", "clipped"],
)
def test_a_page_looks_the_same_and_has_its_words_on_their_ink(ocr, printed, content):
    source = saved(scan_pdf(printed("Total 2048"), content))
    output = searchable(ocr, source, source)
    assert_same_look(output, source, source)
    for page in (0, 1):
        assert words_in(output, page, left=25, bottom=95, right=200, top=135) == ["Total", "2048"]
    with pikepdf.open(io.BytesIO(output)) as pdf:
        assert content in [stream.read_bytes() for stream in pdf.pages[0].Contents]
        assert pdf.check_pdf_syntax() == []


@pytest.mark.parametrize("drawn", [True, False])
def test_form_values_stay_values_wherever_the_form_comes(ocr, printed, drawn):
    forms = [filled_form(printed("Applicant"), value, drawn) for value in ("Margaret Smith", "Peter Jones")]
    assert [line.text for line in ocr.predict(forms[0]).lines] == ["Applicant", "Margaret Smith"]
    plain = saved(scan_pdf(printed("Cover")))
    output = searchable(ocr, plain, *forms)
    assert_same_look(output, plain, *forms)
    assert [words_in(output, page) for page in range(3)] == [["Cover"], ["Applicant"], ["Applicant"]]
    with pikepdf.open(io.BytesIO(output)) as pdf:
        values = {field.fully_qualified_name: field.value_as_string for field in pdf.acroform.fields}
    assert list(values.values()) == ["Margaret Smith", "Peter Jones"]


def test_a_comment_is_not_copied_and_the_words_under_marks_and_stamps_are(ocr, printed):
    pdf = scan_pdf(printed("Total 2048"))
    annotate(pdf, Name.FreeText, [26, 30, 330, 70], b"BT /F 24 Tf 4 10 Td (Private remark) Tj ET")
    annotate(pdf, Name.Stamp, [10, 80, 410, 150], b"1 0 0 RG 2 w 2 2 396 66 re S")
    annotate(pdf, Name.Highlight, [28, 95, 100, 130], QuadPoints=[28, 130, 100, 130, 28, 95, 100, 95], C=[1, 1, 0])
    source = saved(pdf)
    assert [line.text for line in ocr.predict(source).lines] == ["Total 2048", "Private remark"]
    output = searchable(ocr, source)
    assert_same_look(output, source)
    assert words_in(output) == ["Total", "2048"]


def test_joined_files_keep_their_bookmarks_and_attachments(ocr, printed):
    sources = []
    for name in ("One", "Two"):
        pdf = scan_pdf(printed(name))
        pdf.attachments["invoice.xml"] = name.encode()
        with pdf.open_outline() as outline:
            outline.root.append(pikepdf.OutlineItem(name, 0))
        sources.append(saved(pdf))
    with pikepdf.open(io.BytesIO(searchable(ocr, printed("Cover"), *sources))) as pdf:
        assert [item.title for item in pdf.open_outline().root] == ["One", "Two"]
        assert [file.get_file().read_bytes() for file in pdf.attachments.values()] == [b"One", b"Two"]


def test_a_pdf_keeps_its_permissions(ocr, printed):
    locked = pikepdf.Encryption(owner="secret", allow=pikepdf.Permissions(print_highres=False))
    source = saved(scan_pdf(printed("Total 2048")), encryption=locked)
    output = searchable(ocr, source)
    assert_same_look(output, source)
    assert words_in(output) == ["Total", "2048"]
    with pikepdf.open(io.BytesIO(output)) as pdf:
        assert not pdf.allow.print_highres


def signed(image, signature=True):
    value = {"V": Dictionary(Type=Name.Sig, Contents=b"0", ByteRange=[0, 1, 2, 3])} if signature else {}
    return saved(
        annotate(scan_pdf(image), Name.Widget, [300, 10, 400, 50], b"5 5 90 30 re S", FT=Name.Sig, T="signer", **value)
    )


def test_a_signed_pdf_is_refused_unless_allowed(ocr, predict, printed, caplog):
    Path("signed.pdf").write_bytes(signed(printed("Contract")))
    Path("unsigned.pdf").write_bytes(signed(printed("Draft"), signature=False))
    with pytest.raises(ZooError, match="digitally signed"):
        searchable(ocr, "signed.pdf")
    assert predict("signed.pdf", "unsigned.pdf", "--out", "some.pdf").exit_code == 1
    assert "signed.pdf is digitally signed" in caplog.text and "--invalidate-signatures" in caplog.text
    assert words_in(Path("some.pdf").read_bytes()) == ["Draft"]
    assert predict("signed.pdf", "--out", "all.pdf", "--invalidate-signatures").exit_code == 0
    output = Path("all.pdf").read_bytes()
    assert words_in(output) == ["Contract"]
    assert_same_look(output, Path("signed.pdf").read_bytes())
    assert searchable(ocr, output)  # It no longer claims a signature.


def test_a_fax_is_written_in_its_true_proportions(ocr, printed):
    fax = printed("Total 2048", size=(408, 204), mode="L").resize((408, 98)).convert("1", dither=Image.Dither.NONE)
    fax.save(file := io.BytesIO(), "TIFF", dpi=(204, 98), compression="group4")
    output = searchable(ocr, file.getvalue())
    with pikepdf.open(io.BytesIO(output)) as pdf:
        assert list(pdf.pages[0].mediabox) == [0, 0, 144, 72]
        assert pikepdf.PdfImage(pdf.pages[0].Resources.XObject.Scan).as_pil_image().tobytes() == fax.tobytes()
    assert words_in(output, left=8, bottom=48, right=70, top=62) == ["Total", "2048"]
    assert open_pages(output, colour=False)[0]().shape == (204, 408)


def test_text_goes_to_its_own_page_when_another_could_not_be_read(printed):
    pdf, second = scan_pdf(printed("Lost")), scan_pdf(printed("Found"))
    pdf.pages.append(second.pages[0])
    line = Line("Found", 1, [[30, 30], [110, 30], [110, 60], [30, 60]])
    output = render("pdf", catalog().task("ocr"), [(saved(pdf), Document([Page(420, 160, [line], page=2)]))])
    assert [words_in(output, page) for page in (0, 1)] == [[], ["Found"]]
