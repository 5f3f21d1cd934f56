# The firmware, the console and the pictures. See docs/bridge.md, docs/printing.md and wiring.md.
.PHONY: firmware flash harness console console-picture board-picture

BUILD ?= build
FIRMWARE_FLAGS := -mmcu=atmega328p -DF_CPU=16000000UL -std=gnu11 -O2 -flto -Wall -Wextra \
	-Wl,--section-start=.queue=0x800100,--section-start=.data=0x800200 \
	$(if $(MAX_MILLIAMPS),-DMAX_MILLIAMPS=$(MAX_MILLIAMPS)) $(if $(BAUD),-DBAUD=$(BAUD))

# $(call need,PROGRAM,DEBIAN PACKAGES)
need = command -v $(1) >/dev/null || { echo "$(1) is missing. Try: sudo apt install $(2)" >&2; exit 2; }

# Always built afresh: it takes a second, and a stale current cap must never be flashed.
firmware:  ## Build the bridge's firmware [MAX_MILLIAMPS=250] [BAUD=500000]
	@$(call need,avr-gcc,gcc-avr avr-libc)
	@mkdir -p $(BUILD)
	avr-gcc $(FIRMWARE_FLAGS) $(AVR_FLAGS) hardware/bridge/*.c -o $(BUILD)/bridge.elf
	avr-objcopy -O ihex -j .text -j .data $(BUILD)/bridge.elf $(BUILD)/bridge.hex
	@avr-size $(BUILD)/bridge.elf

flash: firmware  ## Upload it to a Nano [PORT=/dev/ttyUSB0] [BOOTLOADER=new|old]
	@$(call need,avrdude,avrdude)
	@hardware/flash.sh $(BUILD)/bridge.hex "$(PORT)" "$(BOOTLOADER)"

WIREVIZ ?= .venv-wireviz/bin/wireviz

.venv-wireviz/bin/wireviz:
	$(PYTHON) -m venv .venv-wireviz
	.venv-wireviz/bin/pip install --quiet 'wireviz==0.4.1'

harness: $(WIREVIZ)  ## Redraw the pictures in wiring.md
	@$(call need,dot,graphviz)
	for part in console teams buzzer strip supply; do \
		$(WIREVIZ) --format p --prepend hardware/harness/common.yml --output-dir docs/images \
			--output-name harness-$$part hardware/harness/$$part.yml || exit; \
	done

# OpenSCAD needs a display for pictures, though not for models.
WITH_DISPLAY := $(if $(DISPLAY),,$(if $(shell command -v xvfb-run),xvfb-run -a))

console:  ## Export the console's parts as STL [SCAD_FLAGS='-D wall=3']
	@$(call need,openscad,openscad xvfb xauth)
	@mkdir -p $(BUILD)
	for part in shell base shield; do \
		openscad --hardwarnings $(SCAD_FLAGS) -D "part=\"$$part\"" \
			-o $(BUILD)/console-$$part.stl hardware/console.scad || exit; \
	done
	for team in 0 1 2 3; do \
		openscad --hardwarnings $(SCAD_FLAGS) -D 'part="pod"' -D team=$$team \
			-o $(BUILD)/console-pod-$$team.stl hardware/console.scad || exit; \
	done

console-picture:  ## Redraw the console's picture
	@$(call need,openscad,openscad xvfb xauth)
	$(WITH_DISPLAY) openscad --hardwarnings --colorscheme Tomorrow --imgsize 1800,1000 \
		--camera 0,45,32,58,0,14,470 -o docs/images/console.png hardware/console.scad

board-picture: .venv/.run  ## Redraw the pictures of the printed board and the header
	@$(call need,pdftoppm,poppler-utils)
	@mkdir -p $(BUILD)
	$(BIN)/partyboard print-board --paper poster --force --output $(BUILD)/poster.pdf
	pdftoppm -png -f 2 -singlefile -scale-to 1600 $(BUILD)/poster.pdf docs/images/printed-board
	$(BIN)/partyboard print-board --pins --force --output $(BUILD)/pins.pdf
	pdftoppm -png -singlefile -r 130 -x 130 -y 60 -W 815 -H 890 $(BUILD)/pins.pdf docs/images/header
