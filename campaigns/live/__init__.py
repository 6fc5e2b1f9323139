"""Live pages: a move bumps a topic's version, and the hub pushes what changed to its sockets."""
