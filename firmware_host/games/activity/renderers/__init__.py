"""Activity's renderers for the OLED and the LED strip."""
