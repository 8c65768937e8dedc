"""The balance lab: fair prices and fair matches, found by simulation."""
