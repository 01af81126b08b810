"""Deleting, restoring and purging."""
