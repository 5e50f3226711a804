import subprocess
import sys

#: Every size is new, which is what makes a runtime that plans for each shape grow without end.
SCRIPT = """if True:
    import pathlib, re, numpy, zoo, zoo.images
    ocr = zoo.load("ocr", device="cpu")
    sizes = numpy.random.default_rng(0).permutation([(h, w) for h in range(40, 140, 2) for w in range(100, 260, 4)])
    word = zoo.images.read_image("word.png", colour=False)
    for part in numpy.split(sizes, 4):
        images = (numpy.pad(word, [(0, h - len(word)), (0, w - word.shape[1])], "edge") for h, w in part)
        read = sum(document.text == "Total" for document in ocr.stream(images))
        print(read, re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def test_memory_levels_off_over_2000_images_of_differing_sizes(typeset, tmp_path):
    typeset([(8, 2, "Total")], (100, 40), em=24).save(tmp_path / "word.png")
    done = subprocess.run([sys.executable, "-c", SCRIPT], cwd=tmp_path, capture_output=True, check=True)
    read, kilobytes = zip(*(map(int, row.split()) for row in done.stdout.splitlines()), strict=True)
    assert sum(read) > 1900  # The recogniser had its share of the work.
    assert kilobytes[-1] - kilobytes[0] < 20_000
