"""The game's OLED and LED strip renderers."""
