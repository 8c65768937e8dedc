"""What every game is made of, and what the rest of Muster may ask of one."""
