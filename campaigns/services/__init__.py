"""Everything that changes a campaign. Pages, the API and commands all come through here."""
