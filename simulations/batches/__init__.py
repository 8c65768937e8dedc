"""Batches: the same armies fighting many battles, and what is learnt from them."""
