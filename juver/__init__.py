"""Wiring: settings, URLs, command line, launcher, backup and API."""

__version__ = "0.1.0"
