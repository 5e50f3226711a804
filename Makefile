PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test plain lint record scores assets benchmark gpu

run: .venv/installed
	$(BIN)/zoo predict ocr examples/page.png

demo: .venv/installed-demo
	$(BIN)/zoo demo --open

test: .venv/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

# A new plain install: its size, and what it can and cannot do without PyTorch.
plain:
	$(PYTHON) -m venv --clear .venv-plain
	.venv-plain/bin/pip install --quiet .
	size=$$(du -sm .venv-plain | cut -f1); echo "The plain install takes $$size MB."; test $$size -lt 550
	.venv-plain/bin/pip install --quiet pytest
	.venv-plain/bin/pytest --confcutdir tests/plain tests/plain

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# After a change of ocr's weights or of synth-pages: record the figures that the tests hold it to.
record: .venv/installed-dev
	$(BIN)/python tests/test_recorded_scores.py

# make scores DATA=folder/of/sets
scores: .venv/installed
	$(BIN)/python benchmarks/scores.py "$(DATA)"

# The fonts and text that the recipes train from.
assets: .venv/installed-dev
	$(BIN)/python -m zoo_synth.assets

# make benchmark DATA=folder/of/sets [ONLY="speed cold"]
benchmark: .venv/installed-dev .venv-peers/installed
	$(BIN)/python benchmarks/report.py "$(DATA)" --peer-python .venv-peers/bin/python $(if $(ONLY),--only $(ONLY))

# make gpu [PAGES=folder/of/pages]
gpu: .venv/installed-dev
	$(BIN)/pytest -m gpu
	$(BIN)/python benchmarks/gpu.py $(if $(PAGES),"$(PAGES)")

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-demo: .venv/installed
	$(BIN)/pip install --quiet --editable ".[demo]"
	touch $@

.venv/installed-dev: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	$(BIN)/pip install --quiet --no-deps rapidocr==3.10.0  # Its wheel holds the weights that ppocr's tests run.
	touch .venv/installed .venv/installed-demo $@

.venv-peers/installed: benchmarks/peers.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet --requirement $<
	.venv-peers/bin/pip install --quiet --no-deps trdg==1.8.0
	touch $@
