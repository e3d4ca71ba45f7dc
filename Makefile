PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test test-pages lint fresh bench clean

demo: $(VENV)/.installed  ## Referee the sample game
	@if $(BIN)/python -c 'import sys, referee.ui.app as ui; sys.exit(not ui.has_display())'; \
	then $(BIN)/referee demo; \
	else mkdir -p out && $(BIN)/referee demo --annotate out/demo.mp4; fi

test: $(VENV)/.installed-dev  ## Run every test that needs no browser
	$(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 --ignore=tests/pages

test-pages: $(VENV)/.installed-dev  ## The phones' pages in Chromium. Its camera needs both cores
	$(BIN)/python -m pytest tests/pages

lint: $(VENV)/.installed-dev node_modules/.installed  ## Check style, types and layers
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc

fresh:  ## Judge the sample from a wheel, with new dependencies, on the newest Python here
	$(PYTHON) tools/fresh_install.py

bench: $(VENV)/.installed  ## Measure speed and memory; see docs/speed.md
	$(BIN)/python -m tools.bench $(VIDEOS)

clean:
	rm -rf $(VENV) node_modules out dist

node_modules/.installed: package.json
	npm install --no-audit --no-fund --silent
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml $(wildcard referee/locale/*/*.po) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml $(wildcard referee/locale/*/*.po) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ $(VENV)/.installed
