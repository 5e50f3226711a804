"""The output formats that only pages have."""
