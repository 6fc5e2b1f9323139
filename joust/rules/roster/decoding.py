from campaigns.lists.decoding import decode

__all__ = ["decode"]
