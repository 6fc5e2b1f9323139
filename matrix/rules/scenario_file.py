"""A scenario as a small file, which any Tiltyard can open."""

import codecs

import msgspec

from campaigns.refusal import Refusal
from matrix.rules.scenario import Scenario

FORMAT, VERSION = "tiltyard-scenario", 1
# Its five texts at their longest, in any script.
MOST_BYTES = 1024 * 1024
_NO_SCENARIO = "That file is not a Tiltyard scenario."


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


class ScenarioFile(_Header):
    credit: str = ""
    title: str = ""
    backstory: str = ""
    problem: str = ""
    cast: str = ""
    locations: str = ""
    element_cap: int | None = None
    length_is_advice: bool = False

    @property
    def scenario(self) -> Scenario:
        return Scenario(self.title, self.backstory, self.problem, self.cast, self.locations)


def read_scenario(data: bytes) -> ScenarioFile:
    if len(data) > MOST_BYTES:
        raise Refusal("A scenario's file has at most 1 MB.", code="too-large")
    data = data.removeprefix(codecs.BOM_UTF8)
    if not data.lstrip().startswith(b"{"):
        raise Refusal(_NO_SCENARIO, code="bad-scenario")
    try:
        header = msgspec.json.decode(data, type=_Header)
        if (header.format, header.version) == (FORMAT, VERSION):
            return msgspec.json.decode(data, type=ScenarioFile)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(f"That file is not a whole scenario. {error}.", code="bad-scenario") from None
    if header.format == FORMAT:
        sentence = f"That scenario is of version {header.version}, and this site reads {VERSION}."
        raise Refusal(sentence, code="bad-scenario")
    raise Refusal(_NO_SCENARIO, code="bad-scenario")
