"""Card jousts, wagers and tournaments."""
