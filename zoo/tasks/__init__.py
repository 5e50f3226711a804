"""The kinds of problem that the core knows."""
