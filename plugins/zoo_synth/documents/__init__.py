"""`synth-docs`: pages that Typst typesets, labelled with their blocks, tables and reading order."""
