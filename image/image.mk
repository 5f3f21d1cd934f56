# The SD card's image. See docs/image.md.
.PHONY: image image-tools

IMAGE_CACHE ?= $(CURDIR)/build/image
IMAGE := $(IMAGE_CACHE)/partyboard.img
IMAGE_TOOLS := mmdebstrap qemu-user-static debian-archive-keyring genimage mtools dosfstools e2fsprogs \
	device-tree-compiler cpio kmod rsync xz-utils systemd gcc-avr avr-libc

image: $(IMAGE).xz  ## Build the SD card's image and its checksum (as root)
	@ls -lh $(IMAGE).xz $(IMAGE).xz.sha256

image-tools:
	@[ "$$(id -u)" = 0 ] || { echo "Building a system needs root: sudo make image" >&2; exit 2; }
	@for tool in mmdebstrap genimage mcopy mkdosfs mke2fs fdtput cpio depmod rsync xz systemctl avr-gcc; do \
		$(call need,$$tool,$(IMAGE_TOOLS)); done
	@[ "$$(uname -m)" = aarch64 ] || $(call need,qemu-aarch64-static,$(IMAGE_TOOLS))
	@mkdir -p $(IMAGE_CACHE)

# The slow stages follow what their recipe says, and not when git last wrote it.
if_changed = $(1) | cmp -s - $@ || $(1) >$@
DEPENDENCIES := import tomllib; print(*tomllib.load(open(0, "rb"))["project"]["dependencies"], sep="\n")

$(IMAGE_CACHE)/packages: image-tools
	@$(call if_changed,sed 's/#.*//' image/packages | xargs -n 1 | sort)

$(IMAGE_CACHE)/requirements: image-tools
	@$(call if_changed,$(PYTHON) -c '$(DEPENDENCIES)' <pyproject.toml)

# GAMES lists the packages to add. A checksum of each local one detects a change to it.
$(IMAGE_CACHE)/games: image-tools
	@$(call if_changed,{ echo $(GAMES); $(if $(wildcard $(GAMES)),find $(wildcard $(GAMES)) -type f -exec cksum {} +;) })

$(IMAGE_CACHE)/base: $(IMAGE_CACHE)/packages
	image/arm64.sh image/base.sh $< $@
	@touch $@

$(IMAGE_CACHE)/kernel: $(IMAGE_CACHE)/base image/kernel.sh image/init.sh
	image/kernel.sh $< $@

$(IMAGE_CACHE)/libraries: $(IMAGE_CACHE)/base $(IMAGE_CACHE)/requirements | $(BIN)/python
	PYTHON=$(BIN)/python image/arm64.sh image/libraries.sh $^ $@

$(IMAGE): $(IMAGE_CACHE)/kernel $(IMAGE_CACHE)/libraries $(IMAGE_CACHE)/games pyproject.toml \
		$(shell find firmware_host hardware/bridge image/* systemd -name __pycache__ -prune -o -print) | image-tools
	PYTHON=$(BIN)/python image/arm64.sh image/card.sh $(IMAGE_CACHE) $@ $(GAMES)

$(IMAGE).xz: $(IMAGE)
	xz -2 --threads=0 --keep --force $<
	cd $(@D) && sha256sum $(@F) >$(@F).sha256
