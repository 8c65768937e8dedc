"""The site: settings, URLs and the `muster` command."""

__version__ = "1.0.0"
