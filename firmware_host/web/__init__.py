"""The web server and pages. aiohttp loads only when a submodule is imported."""

ALL_INTERFACES = "0.0.0.0"
