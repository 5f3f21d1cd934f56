ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
BIOME := node_modules/.bin/biome check --error-on-warnings --no-errors-on-unmatched
CHECK_VENV = @$(BIN)/python -c 'import sys; sys.exit(sys.version_info < (3, 15))' || \
	{ echo ".venv has a Python older than 3.15. Delete .venv, and run make again."; exit 2; }

.PHONY: run test lint lint-js format-js

run: .venv/.run  ## Play in the browser, on the simulated board
	$(BIN)/partyboard sim $(ARGS)

test: .venv/.dev  ## Run the tests
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/.dev lint-js  ## Check style, types and the import rules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: node_modules/.installed  ## Check the JavaScript alone, but for the files that biome.json exempts
	$(BIOME)
	$(PYTHON) tools/check_javascript_types.py
	node tools/check_old_tv.mjs

format-js: node_modules/.installed  ## Format that JavaScript, and sort its imports
	$(BIOME) --write

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15))' || \
		{ echo "partyboard needs Python 3.15 or newer. Try: make PYTHON=python3.15"; exit 2; }
	@$(PYTHON) -m venv .venv || \
		{ rm -rf .venv; echo "On Debian or Ubuntu: sudo apt install python3-venv"; exit 2; }

.venv/.run: pyproject.toml | $(BIN)/python
	$(CHECK_VENV)
	@echo "Installing partyboard into .venv ..."
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(CHECK_VENV)
	@echo "Installing partyboard and its development tools into .venv ..."
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.run

node_modules/.installed: package.json package-lock.json
	@command -v npm >/dev/null && node -e 'process.exit(+(parseInt(process.versions.node) < 26))' || \
		{ echo "Checking the JavaScript needs Node.js 26 or newer, with npm: https://nodejs.org"; exit 2; }
	@echo "Installing the JavaScript checks into node_modules ..."
	npm ci --prefer-offline --include=dev --loglevel=error
	@touch $@

# Without npm, the tests of the JavaScript checks are skipped.
ifneq ($(shell command -v npm),)
test: node_modules/.installed
endif

# The firmware, the appliance, the long trials and the deck checks keep their targets beside their sources.
include $(wildcard hardware/*.mk image/*.mk tests/*/*.mk tools/*.mk)
