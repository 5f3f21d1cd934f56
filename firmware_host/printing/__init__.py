"""The board as a PDF: `plan` lays out the strip, `artwork` draws around it, `sheets` tiles it.

All lengths are in millimetres.
"""
