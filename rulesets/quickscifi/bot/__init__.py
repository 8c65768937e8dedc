"""The players of a simulated battle. They only choose: `battle` applies the rules."""
