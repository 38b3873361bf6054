PYTHON ?= python3
VENV ?= .venv
WORKERS ?= $(shell $(BIN)/python -c 'import os; print(min(8, max(2, os.cpu_count() or 2)))')

BIN := $(VENV)/bin
# The install compiles parts of the engine and the catalogues, so it is run again when their sources change.
BUILD_INPUTS := pyproject.toml setup.py engine/analysis/weighing.py engine/analysis/rollouts.py \
	$(wildcard engine/solver/*.py bot/display/locales/*/LC_MESSAGES/*.po)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: run test lint lint-js pictures
.NOTPARALLEL:

run: $(VENV)/.built
	@command=$$($(BIN)/python -c 'from bot.settings import has_token; print("run" if has_token() else "demo")') \
		&& exec $(BIN)/preferans $$command

test: $(VENV)/.has-test $(VENV)/.built
	PATH="$$(cd $(BIN) && pwd):$$PATH" $(BIN)/python -m pytest --numprocesses $(WORKERS) -ra

lint: $(VENV)/.has-lint $(VENV)/.built
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: node_modules/.package-lock.json
	npm run --silent lint

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

pictures: $(VENV)/.has-test $(VENV)/.built
	$(BIN)/python docs/make_pictures.py

$(VENV)/.built: $(BUILD_INPUTS) | $(VENV)/.created
	@echo "Installing into $(VENV) ..."
	@$(INSTALL) .
	@touch $@

$(VENV)/.has-%: pyproject.toml | $(VENV)/.created
	@echo "Installing into $(VENV), with the $* tools ..."
	@$(INSTALL) '.[$*]'
	@touch $@ $(VENV)/.built

$(VENV)/.created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "preferans needs Python 3.11 or newer, and '$(PYTHON)' is $$($(PYTHON) -V 2>/dev/null || echo not one):" \
			"install it, then run: make $(MAKECMDGOALS) PYTHON=python3.11" >&2; exit 2; }
	@$(PYTHON) -m venv $(VENV)
	@touch $@
