"""The place of card jousting, which the site does not offer yet."""
