AXE_VERSION := 4.14.2
AXE := .venv/share/axe-core/axe.min.js

.PHONY: axe

axe: $(AXE)  ## Fetch axe-core, with which the tests check that everyone can use the pages

$(AXE): | $(BIN)/python
	mkdir -p $(@D)
	cd $(@D) && npm pack --silent axe-core@$(AXE_VERSION) && \
		tar -xzf axe-core-$(AXE_VERSION).tgz --strip-components=1 package/axe.min.js package/LICENSE
	touch $@

# Without npm, the tests that need it are skipped.
ifneq ($(shell command -v npm),)
test: $(AXE)
endif
