"""Readers and writers of labelled data, one format a file."""
