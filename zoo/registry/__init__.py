"""Finding plugins, naming their models, and opening them."""
