"""Armories as CSV and xlsx files. Nothing here touches the database.

A file becomes grids of cells (`files`), one grid's headers are matched to the game's columns
(`header`), and its rows become entries (`reading`, `rows`). `writing` goes the other way.
"""
