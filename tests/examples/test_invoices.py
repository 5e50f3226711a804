import re
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "invoices"


def test_the_example_prints_what_its_readme_shows(tmp_path):
    subprocess.run([sys.executable, EXAMPLE / "make_samples.py", "samples"], cwd=tmp_path, check=True)
    invoices = sorted(f"samples/{path.name}" for path in (tmp_path / "samples").iterdir())
    command = [sys.executable, EXAMPLE / "extract.py", *invoices]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    shown = re.search(r"```csv\n(.*?)```", (EXAMPLE / "README.md").read_text("utf-8"), re.DOTALL)[1]
    assert output.decode("utf-8-sig").splitlines() == shown.splitlines()
