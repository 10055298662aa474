"""What every page is made of, whatever its problem and questions."""
