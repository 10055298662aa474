"""What a page says, to take away: as JSON, CSV, a sentence or a script."""
