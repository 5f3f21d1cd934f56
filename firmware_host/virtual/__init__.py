"""Emulated hardware below the drivers: pins, an OLED and a strip. The entry point is `board`."""
