"""What a process knows of the machine that it runs on."""
