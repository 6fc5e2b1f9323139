import json
import random
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from joust.rules import odds


class Command(BaseCommand):
    help = "Simulates every pairing of ranks, and writes the table that wagers are priced from."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--jousts", type=int, default=1_000_000, help="for each pairing")
        parser.add_argument("--output", type=Path, default=odds.TABLE_PATH)

    def handle(self, *args: Any, jousts: int, output: Path, **options: Any) -> None:
        # Seeded, so that the committed table can be made again.
        sample = random.Random(1370).sample
        rows = []
        for first, second in odds.pairings():
            tally = odds.simulate(first, second, jousts, sample)
            rows.append(f'  "{first} v {second}": {json.dumps(tally)}')
            shares = " / ".join(f"{count / max(jousts, 1):.2%}" for count in tally)
            self.stdout.write(f"{first} v {second}: {shares}")
        output.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
