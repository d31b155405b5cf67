PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: studies studies-download test lint wheel-check lowest-check benchmarks

studies: $(VENV)/.installed
	$(BIN)/googlematrix study all --out results

studies-download: $(VENV)/.installed
	$(BIN)/googlematrix study all --download --out results

test: $(VENV)/.installed-test
	$(BIN)/pytest -q -n 2

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright --pythonpath $(BIN)/python

wheel-check: $(VENV)/.installed-dev
	bash .ci/check-wheel $(BIN)/python

lowest-check:
	bash .ci/check-lowest $(PYTHON)

benchmarks: $(VENV)/.installed-benchmarks
	$(BIN)/python benchmarks/run.py $(ARGS)

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/.installed-%: $(VENV)/.installed
	$(BIN)/pip install -q -e ".[$*]"
	touch $@
