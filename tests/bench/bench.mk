.PHONY: bench bench-pages

# Reinstall the package as a user would: from a wheel, byte-compiled, with no extras.
bench: .venv/.dev .venv-mpf/.ready .venv-bench/bin/python  ## Measure the board against MPF; ARGS="start idle" selects benchmarks
	.venv-bench/bin/pip install --quiet --disable-pip-version-check .
	$(BIN)/python -m tests.bench $(ARGS)

bench-pages: ARGS = phones session fan-out
bench-pages: bench  ## Only the benchmarks with phones enabled

.venv-bench/bin/python:
	$(PYTHON) -m venv .venv-bench

# MPF 0.81 requires Python < 3.15.
MPF_PYTHON ?= python3.14

.venv-mpf/.ready:
	@$(MPF_PYTHON) -c '' || \
		{ echo "MPF 0.81 needs Python 3.14. Try: make bench MPF_PYTHON=/path/to/python3.14"; exit 2; }
	$(MPF_PYTHON) -m venv .venv-mpf
	.venv-mpf/bin/pip install --quiet --disable-pip-version-check mpf==0.81.0
	@touch $@
