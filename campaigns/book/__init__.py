"""A whole campaign as a book. Each game gives its `Volume`s, in `kinds`."""
