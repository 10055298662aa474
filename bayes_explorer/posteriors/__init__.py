"""What problems and questions share where the unknown is one number."""
