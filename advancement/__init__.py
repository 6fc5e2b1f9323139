"""Session arguments: before and after a game session, players argue that something happens."""
