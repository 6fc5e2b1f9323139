"""Web push: telling a browser that is not open what waits on its owner."""
