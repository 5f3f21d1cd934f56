"""Renders a View as an OLED image, LED colours and tones. Pure: time is passed in."""
