PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow test-all lint bench

run: .venv/installed
	$(BIN)/python manage.py serve

test: .venv/installed
	$(BIN)/pytest -n auto --dist loadfile

# Whole games in the browser, killed processes, PostgreSQL, Redis and nginx.
test-slow: .venv/dev-installed
	$(BIN)/pytest -n auto --dist loadfile -m slow

# Also installs the site with the lowest versions allowed, and on the newest Python, which must be on the PATH.
test-all: test test-slow
	$(BIN)/pytest -m long

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev-installed
	$(BIN)/python -m tests.benchmarks.speed $(if $(JSON),--json $(JSON))

.venv/installed: requirements.txt
	@$(PYTHON) -m games.infra.hosting.platforms
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	@touch $@

.venv/dev-installed: requirements-dev.txt .venv/installed
	$(BIN)/pip install --quiet -r requirements-dev.txt
	@touch $@
