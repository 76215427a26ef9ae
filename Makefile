PYTHON ?= python3
BIN := .venv/bin

.PHONY: install run test matcher test-production lint messages lock

install: .venv/installed.txt

.venv/installed.txt: requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Vouchdesk needs Python 3.11 or later: make PYTHON=python3.11 ...")'
	@echo "Installing into .venv. The first time takes a minute or two."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --no-deps -r requirements.txt
	@cp requirements.txt $@

run: install
	@$(BIN)/python manage.py serve

# Tests never reach the hub, so the language model is fetched before they start.
matcher: install
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py prepare_matcher

test: matcher
	$(BIN)/pytest -n auto --dist loadfile --ignore tests/production

# Starts real servers. docs/deployment.md lists the programs that it needs.
test-production: matcher
	$(BIN)/pytest -n auto --dist loadfile tests/production

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs GNU gettext. The compiled catalogues are committed, so that running needs none.
messages: install
	$(BIN)/python manage.py makemessages --all
	$(BIN)/python manage.py compilemessages --ignore .venv

# Needs uv. Versions already in requirements.txt stay; add UPGRADE=--upgrade to move them.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate $(UPGRADE) \
		pyproject.toml --group dev -o requirements.txt
