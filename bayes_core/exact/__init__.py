"""The exact solver. It is private: docs/methods.md says how it works."""
