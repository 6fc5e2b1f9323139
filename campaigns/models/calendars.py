from django.db import models
from django.urls import reverse

from campaigns.models.accounts import User
from campaigns.models.campaigns import new_token


class CalendarFeed(models.Model):
    """The secret address of someone's calendar. Most people have none."""

    user = models.OneToOneField(User, models.CASCADE, related_name="calendar_feed")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"The calendar of account {self.user_id}"

    @property
    def path(self) -> str:
        return reverse("calendar_feed", args=[self.token])
