"""Builds what the TV, the phones and the host page display."""
