"""The site: settings, URLs and the `muster` command."""
