"""The changes that most help an army against another."""
