"""A force that was imported from a roster takes a newer version of its list."""
