PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
INSTALLED_DEV := .venv/.installed-dev
MICROPYTHON := .tools/micropython

.PHONY: help run test lint bench micropython

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## /{printf "make %-12s %s\n", $$1, $$2}' Makefile

run: $(INSTALLED) ## Play on the simulated board; options go in ARGS="--players 3"
	@$(BIN)/pirateboard play --terminal $(ARGS)

test: lint micropython ## Run the linters and every test
	$(BIN)/pytest -n auto $(ARGS)

lint: $(INSTALLED_DEV) ## Check style and types
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: $(INSTALLED) ## Measure the simulator's speed
	$(BIN)/python benchmarks/simulator_speed.py $(ARGS)

micropython: ## Fetch MicroPython for the firmware's tests, if micromamba is there
	@if [ -x $(MICROPYTHON)/bin/micropython ] || command -v micropython >/dev/null; then :; \
	elif command -v micromamba >/dev/null; then \
		micromamba create -q -y -p "$(CURDIR)/$(MICROPYTHON)" -c conda-forge micropython=1.29 \
		|| echo "Could not fetch MicroPython; the tests that need it cannot run."; \
	else echo "Neither micropython nor micromamba is on PATH; the MicroPython tests cannot run."; fi

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Python 3.11 or later is needed: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv

$(INSTALLED): pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -e .
	@touch $@

$(INSTALLED_DEV): pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -e '.[dev]'
	@touch $@ $(INSTALLED)
