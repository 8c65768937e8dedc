"""Every write. Each checks who is asking, and runs in one transaction."""
