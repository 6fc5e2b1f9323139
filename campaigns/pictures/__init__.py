"""Turns an upload into the sizes that pages need, in a process of its own."""
