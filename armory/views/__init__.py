"""The pages of Armories and of games."""
