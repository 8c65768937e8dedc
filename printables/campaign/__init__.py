"""A campaign on paper: the pack for a night of battles, and the report of a season."""
