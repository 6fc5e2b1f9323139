"""The database as a whole: preparing it, backing it up, and restoring it."""
