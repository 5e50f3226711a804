"""The HTTP API, and what the browser demo shares with it."""
