"""Pages and lines: finding and reading text."""
