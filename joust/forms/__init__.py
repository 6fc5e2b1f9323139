"""Forms gather what was typed. The services decide whether it will do."""
