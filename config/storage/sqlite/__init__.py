"""Django's SQLite backend, made safe for threads that keep their connections."""
