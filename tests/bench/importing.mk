.PHONY: bench-import

bench-import: .venv/.dev .venv-bench/bin/python  ## Measure the largest deck; ARGS="import rejection play" selects benchmarks
	.venv-bench/bin/pip install --quiet --disable-pip-version-check .
	$(BIN)/python -m tests.bench.importing $(ARGS)
