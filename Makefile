PYTHON ?= python3
BIN := .venv/bin
# `worksteal` lets an idle worker take tests from a busy one.
PARALLEL := -n auto --dist worksteal
NEWEST := .test_cache/newest

# The tests start hundreds of Python processes, and each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-postgres test-long test-newest test-all lint messages bench

run: .venv/installed
	$(BIN)/python manage.py serve

test: .venv/installed
	$(BIN)/pytest $(PARALLEL) -p tests.without_dev_tools -m 'not (slow or browser or long)'

test-slow: .venv/dev-installed
	$(BIN)/pytest $(PARALLEL) -m '(slow or browser) and not long'

test-postgres: .venv/installed
	$(BIN)/python -m tests.on_postgres $(PARALLEL)

test-long: .venv/dev-installed
	$(BIN)/pytest $(PARALLEL) -m long
	$(BIN)/python -m tests.on_postgres --all $(PARALLEL)

# No pins. Django is upgraded last and alone, so that no other package's upper bound holds it back.
test-newest: .venv/dev-installed
	$(BIN)/uv venv --quiet --clear --no-project --no-python-downloads --python python3.14 $(NEWEST)
	$(BIN)/uv pip install --quiet --python $(NEWEST) -r pyproject.toml --all-extras
	$(BIN)/uv pip install --quiet --python $(NEWEST) --upgrade django
	$(NEWEST)/bin/pytest $(PARALLEL) -m 'not long'

test-all: test test-slow test-long test-newest

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

messages: .venv/dev-installed
	$(BIN)/python -m games.infra.catalogues
	$(BIN)/python -m games.infra.catalogues tests/comet/slow_orbit_comet

bench: .venv/dev-installed
	$(BIN)/python -m tests.benchmarks.speed $(if $(JSON),--json $(JSON)) $(PARTS)

.venv/installed: requirements.txt
	@$(PYTHON) -m games.infra.hosting.platforms
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	@touch $@

.venv/dev-installed: requirements-dev.txt .venv/installed
	$(BIN)/pip install --quiet -r requirements-dev.txt
	@touch $@
