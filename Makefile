# Everything is installed into .venv, on first use. `make help` lists the targets.

# The first Python on the path that is new enough. Name another with PYTHON=...
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
# CONSTRAINTS= takes the newest libraries instead of the tested ones.
CONSTRAINTS ?= constraints.txt
# Passed on to the table or to pytest: make run ARGS="--game pig"
ARGS ?=

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PINNED := $(if $(CONSTRAINTS),--constraint $(CONSTRAINTS))

.PHONY: run test quick lint format dev constraints clean help
.NOTPARALLEL:

run: .venv/has-table  ## Open the table on the mock camera
	$(BIN)/python -m pi play --camera mock $(ARGS)

test: dev  ## Run the tests
	$(BIN)/python -m pytest -n auto $(ARGS)

quick: dev  ## Run all but the slow tests, in under a minute
	$(BIN)/python -m pytest -n auto -m "not slow" $(ARGS)

lint: .venv/has-tools  ## Check style, types and the import rules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/has-tools  ## Lay out the code and sort its imports
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format

dev: .venv/has-tools .venv/has-picamera2  ## Install all that the tests need

constraints: .venv/has-tools  ## Pin the versions that are installed now
	{ grep '^#' constraints.txt; $(BIN)/python -m pip freeze --exclude-editable; } > .venv/pins
	mv .venv/pins constraints.txt

clean:  ## Remove .venv and the caches; games and settings are kept
	rm -rf .venv build dist .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

help:  ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

.venv/has-pip:
	@test -n "$(PYTHON)" || { echo "dice-table needs Python 3.11 or newer." >&2; exit 1; }
	@# Debian and Ubuntu ship apart the piece of Python that puts pip into an environment.
	@if "$(PYTHON)" -c 'import ensurepip' 2>/dev/null; then \
		"$(PYTHON)" -m venv .venv; \
	elif "$(PYTHON)" -c 'import pip' 2>/dev/null; then \
		"$(PYTHON)" -m venv --without-pip .venv && \
		"$(PYTHON)" -m pip --python $(BIN)/python install --quiet pip; \
	else \
		echo "This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv" >&2; \
		exit 1; \
	fi
	@touch $@

.venv/has-table: .venv/has-pip pyproject.toml $(CONSTRAINTS)
	@echo "Installing the table's libraries into .venv (about 100 MB to fetch)..."
	$(INSTALL) $(PINNED) --editable .
	@touch $@

.venv/has-tools: .venv/has-pip pyproject.toml $(CONSTRAINTS)
	@echo "Installing the table's libraries and the test tools into .venv..."
	$(INSTALL) $(PINNED) --editable '.[dev]'
	@touch .venv/has-table $@

# For the contract tests alone: Bookworm's picamera2 and the newest, each in a folder of its own.
.venv/has-picamera2: .venv/has-pip
	$(INSTALL) --no-deps --upgrade --target .venv/picamera2/oldest picamera2==0.3.31 videodev2
	$(INSTALL) --no-deps --upgrade --target .venv/picamera2/newest picamera2 videodev2
	@touch $@
