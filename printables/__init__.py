"""Sheets, cards, counters and maps as PDF."""
