from campaigns.admin import gm, owner

__all__ = ["gm", "owner"]
