"""Forces, battles and the ledger of a season."""
