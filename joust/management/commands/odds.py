import json
import random
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from joust.rules import odds


class Command(BaseCommand):
    help = "Simulates every pairing of ranks, and writes the tables that wagers are priced from."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--jousts", type=int, default=1_000_000, help="for each pairing")
        parser.add_argument(
            "--output", type=Path, default=odds.TABLE_PATH, help="runs.json goes beside it"
        )

    def handle(self, *args: Any, jousts: int, output: Path, **options: Any) -> None:
        # Seeded, so that the committed table can be made again.
        sample = random.Random(1370).sample
        runs = {}
        for first, second in odds.pairings():
            pairing = f"{first} v {second}"
            runs[pairing] = odds.count_runs(first, second, jousts, sample)
            shares = (f"{count / max(jousts, 1):.2%}" for count in odds.tally_of(runs[pairing]))
            self.stdout.write(f"{pairing}: {' / '.join(shares)}")
        _write(output.with_name(odds.RUNS_PATH.name), runs)
        _write(output, {pairing: odds.tally_of(counts) for pairing, counts in runs.items()})


def _write(path: Path, table: Mapping[str, Sequence[int]]) -> None:
    rows = (f'  "{pairing}": {json.dumps(counts)}' for pairing, counts in table.items())
    path.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
