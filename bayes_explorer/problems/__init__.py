"""The kinds of problem: each is its data, their keys, and its headline."""
