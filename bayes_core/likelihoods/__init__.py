"""The likelihood families, one to a file."""
