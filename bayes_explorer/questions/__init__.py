"""What can be asked of a problem. Each file has one question: its keys, actions and view."""
