"""Every write. Views, the admin and the sample all come through here."""
