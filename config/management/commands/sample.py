from typing import Any

from django.core.management import BaseCommand

from campaigns.sample import create_sample


class Command(BaseCommand):
    help = "Adds a fresh copy of the sample campaign."

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = create_sample()
        self.stdout.write(f"Added “{campaign}” at {campaign.get_absolute_url()}")
