"""Making an opponent that is an even match for an army."""
