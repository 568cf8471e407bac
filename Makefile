# Short names for developers. run.py does the installing, into .venv. `make help` lists the targets.

# The first Python on the path that is new enough. Name another with PYTHON=...
PYTHON ?= $(or $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done),python3)
# CONSTRAINTS= takes the newest libraries instead of the tested ones.
CONSTRAINTS ?= constraints.txt
# Passed on to the table or to pytest: make run ARGS="--game pig"
ARGS ?=

BIN := .venv/bin

.PHONY: run test quick lint format dev constraints clean help
.NOTPARALLEL:

run:  ## Open the table on the mock camera
	"$(PYTHON)" run.py play --camera mock $(ARGS)

test: dev  ## Run the tests
	"$(PYTHON)" run.py test $(ARGS)

quick: dev  ## Run all but the slow tests
	"$(PYTHON)" run.py test -m "not slow" $(ARGS)

lint: dev  ## Check style, types and the import rules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: dev  ## Lay out the code and sort its imports
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format

dev:  ## Install all that the tests need
	"$(PYTHON)" run.py install $(if $(CONSTRAINTS),,--newest)

constraints: dev  ## Pin the versions that are installed now; pins with a condition stay
	{ grep '^#\|;' constraints.txt; $(BIN)/python -m pip freeze --exclude-editable \
		$$(sed -n 's/==.*;.*//p' constraints.txt | sed 's/^/--exclude /'); } > .venv/pins
	mv .venv/pins constraints.txt

clean:  ## Remove .venv and the caches; games and settings are kept
	rm -rf .venv build dist .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

help:  ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile
