.PHONY: soak soak-play soak-model soak-devices soak-bots soak-pace

soak: soak-play soak-model soak-devices soak-bots soak-pace

soak-play: .venv/.dev  ## Kill the daemon, send it random input, and simulate 12 hours of play
	$(BIN)/python -m tests.soak.kills
	$(BIN)/python -m tests.soak.long_session
	$(BIN)/python -m tests.soak.random_input

soak-model: .venv/.dev  ## Play 40 random parties with restarts, and check what every page is sent
	MODEL_SEEDS=40 $(BIN)/pytest -q tests/model

soak-devices: .venv/.dev  ## Unplug and replug the OLED and the strip
	$(BIN)/python -m tests.soak.replug

soak-bots: .venv/.dev  ## Let bots play the three small games and Fishbowl
	$(BIN)/python -m tests.soak.bots
	$(BIN)/python -m tests.soak.fishbowl_trial

soak-pace: .venv/.dev  ## Simulate 1,000 games of Activity that are to finish in 45 minutes
	$(BIN)/python -m tests.soak.pace
