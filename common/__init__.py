"""The page frame, styles, errors and once-only writes. Nothing about any game."""
