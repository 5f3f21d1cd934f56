.PHONY: soak soak-storage

soak: soak-storage

soak-storage: .venv/.dev  ## Simulate power loss on the journal, time its repair, and fuzz the record parser
	$(BIN)/python -m tests.soak.power_cuts
	$(BIN)/python -m tests.soak.record_fuzz
	$(BIN)/python -m tests.soak.repair_latency
