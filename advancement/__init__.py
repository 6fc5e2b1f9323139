"""The place of session arguments, which the site does not offer yet."""
