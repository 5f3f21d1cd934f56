"""General utilities: errors, file I/O, text decoding and hashing."""
