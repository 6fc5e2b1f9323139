"""Mail that comes in. `receiving` takes each message, whether it was fetched or piped."""
