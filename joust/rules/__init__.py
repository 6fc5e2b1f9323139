"""The game itself, as pure functions. Comments name the rules as the rules page numbers them."""
