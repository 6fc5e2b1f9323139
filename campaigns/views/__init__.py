"""Pages, which get their rows from `access`, and the declarations of moves and reads."""
