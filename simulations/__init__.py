"""Exact odds, batches of battles and the balance lab."""
