"""Every write. A service takes the lock, checks the rules again, and writes, or raises Refusal."""
