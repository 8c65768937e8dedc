"""Unit types, equipment and prices."""
