from django.db import models


class SiteSettings(models.Model):
    """What the site's owner decides in /admin/. There is one row at most."""

    class SignUp(models.TextChoices):
        OPEN = "open", "Open to anyone"
        INVITED = "invited", "Only through a campaign's invitation link"
        CLOSED = "closed", "Closed"

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    sign_up = models.CharField("sign-up", max_length=10, choices=SignUp, default=SignUp.OPEN)
    webhook_origins = models.TextField(
        "other webhook servers",
        blank=True,
        help_text="GMs can announce to Discord, and to any server listed here. One on each line, "
        "like https://chat.example.org. Any GM can make the site send requests to them.",
    )
    picture_megabytes = models.PositiveIntegerField(
        "megabytes of pictures for each campaign",
        null=True,
        blank=True,
        default=250,
        help_text="As they are stored, which is about half a megabyte for a photograph. "
        "0 allows none. Leave it empty for no limit.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "This site's settings"

    @classmethod
    def current(cls) -> "SiteSettings":
        return cls.objects.first() or cls()


class SharedKey(models.Model):
    """With PostgreSQL, the secret key of the first process to serve, which all the rest adopt."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    key = models.TextField()

    def __str__(self) -> str:
        return "The secret key"
