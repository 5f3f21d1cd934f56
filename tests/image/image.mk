# End-to-end test of the image. See docs/emulation.md.
.PHONY: test-image

test-image: image .venv/.dev  ## Boot the image on QEMU's Raspberry Pi 3, and play (as root)
	@$(call need,qemu-system-aarch64,qemu-system-arm qemu-system-gui)
	@$(call need,Xvfb,xvfb libgl1-mesa-dri)
	$(BIN)/python -m tests.image.scenarios $(IMAGE).xz $(IMAGE_CACHE)/test $(ARGS)
