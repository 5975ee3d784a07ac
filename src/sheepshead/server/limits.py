"""How fast requests may come. The limits stand far above any real play."""

from collections import Counter
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from token_bucket import Limiter, MemoryStorage

from sheepshead.game.refusals import Refusal, TooMany
from sheepshead.server.store.seats import Seats

MAX_UNFINISHED_TABLES = 1000
MAX_SOCKETS = 30
"""For a guest, in one process."""
UNFINISHED = ("waiting", "playing")
MAX_KEYS = 50_000


class TooFast(Refusal):
    code = "too-fast"


class RateLimit:
    """A token bucket for each of the keys that were used last."""

    def __init__(self, what: str, burst: int, per_second: float) -> None:
        self._what = what
        self._bucket_of = lru_cache(MAX_KEYS)(lambda _: Limiter(per_second, burst, MemoryStorage()))

    def spend(self, key: str) -> None:
        if not self._bucket_of(key).consume("tokens"):
            raise TooFast(f"Too many {self._what} at once. Wait a moment, and try again.")


class Limits:
    def __init__(self) -> None:
        self.guests = RateLimit("new players from this address", burst=1000, per_second=2)
        self.tables = RateLimit("new games", burst=200, per_second=0.5)
        self.seats = RateLimit("changes of table", burst=30, per_second=0.1)
        self.seats_of_an_address = RateLimit("seats for this address", burst=300, per_second=0.5)
        self.openings = RateLimit("tables opened from this address", burst=60, per_second=0.05)
        self.clubs = RateLimit("new clubs, card nights and score pads", burst=1000, per_second=2)
        self.draws = RateLimit("draws", burst=100, per_second=0.5)
        self.hints = RateLimit("hints", burst=200, per_second=2)
        self.reviews = RateLimit("reviews from this address", burst=300, per_second=3)
        self.imports = RateLimit("imports from this address", burst=100, per_second=0.5)
        self.sheets = RateLimit("files of past scores", burst=100, per_second=0.2)
        self.uploads = RateLimit("hands from a device", burst=500, per_second=0.5)
        self.talk = RateLimit("things said", burst=4, per_second=0.2)
        self.typing = RateLimit("messages", burst=15, per_second=0.5)
        self.codes = RateLimit("QR codes from this address", burst=200, per_second=2)
        self.boards = RateLimit("boards’ numbers from this address", burst=30, per_second=0.02)
        self.moves = RateLimit("moves", burst=1000, per_second=100)
        self.changes = RateLimit("requests", burst=1000, per_second=10)
        self.downloads = RateLimit("downloads", burst=30, per_second=0.2)
        self.sockets: Counter[str] = Counter()


def network_of(address: str) -> str:
    """What counts as one address. A home has a whole /64 of IPv6."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return ""
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


def check_room_for_a_table(seats: Seats, guest_id: str) -> None:
    if len(seats.tables_of(guest_id, MAX_UNFINISHED_TABLES, UNFINISHED)) >= MAX_UNFINISHED_TABLES:
        raise TooMany(
            f"You have {MAX_UNFINISHED_TABLES:,} unfinished tables, "
            "which is the limit. Finish or leave one."
        )
