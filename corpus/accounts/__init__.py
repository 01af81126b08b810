"""Logging in, people and their rights, and the audit log."""
