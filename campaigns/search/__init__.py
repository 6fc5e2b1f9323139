"""Search: games say what there is to find, in `shelves`, and `finding` looks through it."""
