"""Questions that build on a posterior: predictions, comparisons, decisions and many groups."""
