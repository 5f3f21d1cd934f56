"""A web page that drives a virtual board's inputs and displays its device output."""
