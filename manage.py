#!/usr/bin/env python3
"""The `muster` command, under the name that Django users expect."""

from muster.cli import main

if __name__ == "__main__":
    main()
