"""A campaign as a list of events, and the fold that turns them into its state. No Django."""
