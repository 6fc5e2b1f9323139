#!/usr/bin/env python
"""The `tiltyard` command, for a checkout."""

from config.cli import main

if __name__ == "__main__":
    main()
