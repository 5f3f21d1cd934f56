# End-to-end tests of the appliance. See docs/emulation.md.
.PHONY: test-system check-arm

GUEST ?= build/guest
GUEST_TOOLS := qemu-system-x86 debootstrap e2fsprogs gcc kmod xz-utils

test-system: .venv/.dev  ## Install and play under QEMU, on a real kernel and systemd (as root)
	@[ "$$(id -u)" = 0 ] || { echo "debootstrap needs root: sudo make test-system" >&2; exit 2; }
	@for tool in qemu-system-x86_64 debootstrap mke2fs gcc depmod xz; do command -v $$tool >/dev/null || \
		{ echo "$$tool is missing. Try: sudo apt install $(GUEST_TOOLS)" >&2; exit 2; }; done
	@mkdir -p $(GUEST)
	[ -d $(GUEST)/root ] || tests/system/root.sh $(GUEST)
	[ -d $(GUEST)/kernel ] || tests/system/kernel.sh $(GUEST)
	$(BIN)/pip download --quiet --dest $(GUEST)/wheels --only-binary :all: '.[rpigpio]' hatchling
	tests/system/disk.sh $(GUEST)
	$(BIN)/python -m tests.system.scenarios $(GUEST)

.venv-uv/bin/uv:
	$(PYTHON) -m venv .venv-uv
	.venv-uv/bin/pip install --quiet uv

# uv, unlike pip, evaluates each requirement's markers for the target platform.
check-arm: .venv-uv/bin/uv  ## Check that every dependency has a wheel for 64-bit Raspberry Pi OS
	@for target in 3.15:2_36 3.15:2_40; do \
		pins=$$($< pip compile --quiet --native-tls --no-header --no-annotate --only-binary :all: \
			--python $(PYTHON) --python-version $${target%:*} \
			--python-platform aarch64-manylinux_$${target#*:} pyproject.toml) || exit 1; \
		echo "aarch64, Python $${target%:*}, glibc $${target#*:}:" $$pins; \
	done
