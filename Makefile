PYTHON ?= python3
BIN := .venv/bin
# Each worker has a core, so numerical libraries must not start threads of their own.
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

.PHONY: run test quick lint bench screenshots catalogue model

run: model
	$(BIN)/tableread $(ARGS)

test: .venv/dev-installed model
	$(PYTEST) $(ARGS)

quick: .venv/dev-installed model
	$(PYTEST) -q --ignore tests/browser --ignore tests/pages -m 'not slow' $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev-installed model
	$(BIN)/python -m tests.benchmarks.bench_language
	$(BIN)/python -m tests.benchmarks.bench_canvas
	$(BIN)/python -m tests.benchmarks.bench_sync
	$(BIN)/python -m tests.benchmarks.bench_check
	$(BIN)/python -m tests.benchmarks.bench_batch
	$(BIN)/python -m tests.benchmarks.bench_typed
	$(BIN)/python -m tests.benchmarks.bench_turns
	$(BIN)/python -m tests.benchmarks.bench_latency
	$(BIN)/python -m tests.benchmarks.bench_open
	$(BIN)/python -m tests.benchmarks.bench_start
	$(BIN)/python -m tests.benchmarks.bench_room

screenshots: .venv/dev-installed model
	$(BIN)/python -m tests.browser.screenshots
	$(BIN)/python -m tests.browser.animation

catalogue: .venv/dev-installed
	$(BIN)/python -m tests.catalogue

# Fetched only if it is missing. Without it the app works on wording alone, so a failure stops nothing.
model: .venv/app-installed
	@$(BIN)/tableread download-model || true

.venv/app-installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --prefer-binary -r requirements.txt -e .
	touch $@

.venv/dev-installed: .venv/app-installed
	$(BIN)/pip install --quiet --prefer-binary -e '.[dev]'
	touch $@
