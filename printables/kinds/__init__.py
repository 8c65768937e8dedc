"""What goes on each kind of printout, taken from the sheets of any game."""
