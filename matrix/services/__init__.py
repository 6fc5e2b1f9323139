"""Every write to a game. Views, the admin and the sample all come through here."""
