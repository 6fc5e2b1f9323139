from joust.admin import lists, purses, stands

__all__ = ["lists", "purses", "stands"]
