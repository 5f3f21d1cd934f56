# The checks of the World deck. See docs/world-deck.md.
.PHONY: check-world-deck

# A separate venv, because PyTorch takes several gigabytes.
DECKS_VENV ?= .venv-decks

$(DECKS_VENV)/.installed: tools/decks.mk | $(BIN)/python
	$(BIN)/python -m venv $(DECKS_VENV)
	$(DECKS_VENV)/bin/pip install --quiet --no-compile 'sentence-transformers>=6.4' 'wordfreq>=3.1'
	@touch $@

check-world-deck: $(DECKS_VENV)/.installed  ## Check the World deck's translations [ARGS=--flagged]
	OMP_NUM_THREADS=1 nice $(DECKS_VENV)/bin/python -m tools.check_world_deck $(ARGS)
