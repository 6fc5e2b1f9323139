from campaigns.admin import devices, gm, mail, owner

__all__ = ["devices", "gm", "mail", "owner"]
