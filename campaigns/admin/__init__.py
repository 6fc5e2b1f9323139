from campaigns.admin import devices, gm, mail, owner, pictures

__all__ = ["devices", "gm", "mail", "owner", "pictures"]
