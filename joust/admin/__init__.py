from joust.admin import lists, purses

__all__ = ["lists", "purses"]
