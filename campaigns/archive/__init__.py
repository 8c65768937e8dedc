"""A whole campaign as one file, which opens on another server."""
