from campaigns.admin import devices, gm, owner

__all__ = ["devices", "gm", "owner"]
