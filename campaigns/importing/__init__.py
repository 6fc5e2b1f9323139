"""Reads an archive, which nothing vouches for, into a new campaign."""
