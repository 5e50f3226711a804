"""Labelled pages and lines, one format a file."""
