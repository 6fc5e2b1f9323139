"""Telling people what is waiting on them: on the site, by mail, and on Discord."""
