"""What the many-groups problem and its questions share."""
