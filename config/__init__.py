"""The top floor: settings, addresses, the server and the `tiltyard` command."""
