PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt
# More workers than a small machine has cores, since many tests wait on a real server's clocks.
WORKERS ?= 3
PARALLEL ?= --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder

.PHONY: run test test-browser test-postgres lint bench screenshots

run: .venv/installed
	$(BIN)/tiltyard serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest $(PARALLEL) --ignore tests/browser $(ARGS)

test-browser: .venv/installed-dev
	$(BIN)/pytest $(PARALLEL) --override-ini testpaths=tests/browser $(ARGS)

test-postgres: .venv/installed-dev
	$(BIN)/python -m tests.on_postgres $(PARALLEL) $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.run $(ARGS)

screenshots: .venv/installed-dev
	$(BIN)/python -m tests.browser.screenshots

# The checks load the settings, which would otherwise make a real data directory.
lint: export TILTYARD_DATA_DIR = .venv/data
lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/djlint templates --lint --check
	! LC_ALL=C.UTF-8 grep -rnE --include='*.html' '.{121}' templates
	$(BIN)/lint-imports
	$(BIN)/tiltyard makemigrations --check --dry-run

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Tiltyard needs Python 3.11 or newer. Name one: make PYTHON=python3.12 run")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Tiltyard into .venv"
	@$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Tiltyard and its test tools into .venv"
	@$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed
