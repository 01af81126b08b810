"""The upgrade test: `python -m tests.upgrade.check`. It is a CI step of its own, apart from pytest."""
