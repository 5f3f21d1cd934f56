.PHONY: locales

LOCALES := firmware_host/locales
TEMPLATE := $(LOCALES)/partyboard.pot

locales: .venv/.dev  ## Gather the texts for players, and update and compile each translation
	PYTHONPATH=. $(BIN)/pybabel --quiet extract --mapping-file=tests/locales/babel.cfg \
		--project=partyboard --header-comment='# Written by make locales.' --sort-by-file \
		--add-location=file --no-wrap --output-file=$(TEMPLATE) firmware_host
	$(BIN)/pybabel --quiet update --domain=partyboard --output-dir=$(LOCALES) \
		--input-file=$(TEMPLATE) --no-fuzzy-matching --ignore-obsolete --no-wrap
	$(BIN)/pybabel compile --statistics --domain=partyboard --directory=$(LOCALES)
