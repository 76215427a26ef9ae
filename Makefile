PYTHON ?= python3
BIN := .venv/bin

# pip would compile on one core, and the libraries' own tests too. Like pip, this passes over a file that fails.
define install-requirements
@$(BIN)/pip install --no-deps --no-compile --disable-pip-version-check -r $<
@echo "Compiling them."
@$(BIN)/python -m compileall -qq -j 0 -x /tests/ .venv/lib || true
@cp $< $@
endef

.PHONY: install install-dev run test matcher test-production test-live lint messages lock

install: .venv/installed.txt
install-dev: .venv/installed-dev.txt

.venv/installed.txt: requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Vouchdesk needs Python 3.11 or later: make PYTHON=python3.11 ...")'
	@echo "Installing what serving needs into .venv."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(install-requirements)

.venv/installed-dev.txt: requirements-dev.txt .venv/installed.txt
	@echo "Adding the tools for tests and linting."
	$(install-requirements)

run: install
	@$(BIN)/python manage.py serve

# Tests never reach the hub, so the language model is fetched before they start.
matcher: install-dev
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py prepare_matcher

test: matcher
	$(BIN)/pytest -n auto --dist loadfile --ignore tests/production

# Starts real servers. docs/deployment.md lists the programs that it needs.
test-production: matcher
	$(BIN)/pytest -n auto --dist loadfile tests/production

# Calls the real services, with the keys in the environment or .env. Long tracebacks would print them.
test-live: install-dev
	$(BIN)/pytest -v --tb=short -o addopts=-ra --ds=tests.contracts.settings tests/contracts

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs GNU gettext. The compiled catalogues are committed, so that running needs none.
messages: install
	$(BIN)/python manage.py makemessages --all
	$(BIN)/python manage.py compilemessages --ignore .venv

# Needs uv. Versions already pinned stay; add UPGRADE=--upgrade to move them.
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate $(UPGRADE)
lock:
	$(COMPILE) pyproject.toml -o requirements.txt
	$(COMPILE) --group dev --constraint requirements.txt -o requirements-dev.txt
