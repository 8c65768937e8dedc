"""Backing up, restoring and upgrading the data."""
