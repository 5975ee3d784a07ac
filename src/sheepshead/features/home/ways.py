"""The ways on from Home, in words, and which of them comes first."""

from typing import NamedTuple

from sheepshead.coach.lessons import lessons
from sheepshead.features.card_nights.views import ListedNight
from sheepshead.features.clubs.score_pads import ListedPad
from sheepshead.features.daily.results import DayResult
from sheepshead.features.home.player import Departure, Membership, Player, is_solo
from sheepshead.formats.figures import counted, short_date, signed
from sheepshead.game.views.fields import TableView

_RULE_NAMES = {"called-ace": "Called Ace", "jack-of-diamonds": "Jack of Diamonds"}


class Way(NamedTuple):
    path: str
    title: str
    note: str
    icon: str
    """Its name in `parts.html`."""


class Ways(NamedTuple):
    first: Way
    """What this player most likely came for."""
    groups: dict[str, list[Way]]
    """The rest, under "game", "today" and "club". The group that `first` is from leads."""


_FIND = Way("/find", "Find a game", "Play with other people, at an open table.", "magnifier")
_FRIENDS = Way("/friends", "Play with friends", "Make a table, and send its link.", "people")
_DOWNLOAD = Way("/offline", "Play without a signal", "For the cabin, or on a plane.", "download")
_PUZZLES = Way("/puzzles", "Puzzles", "One position, and one best answer.", "bulb")
_CLUBS = Way("/clubs", "Clubs", "A season with the same people.", "cup")
_PAD = Way("/pad", "Score pad", "For a game with real cards.", "tally")


def ways_from(player: Player, departure: Departure | None = None) -> Ways:
    """What is under way comes first, and then whatever the player comes here to do."""
    today = player.today
    games = [_table(view) for view in player.games if not view["day"]]
    old_days = [_table(view) for view in player.games if view["day"] and view["id"] != today.table]
    others = [_table(view) for view in (player.just_ended, *player.practice) if view]
    solo = [] if any(map(is_solo, player.games)) else [_new_game(player)]
    daily, lesson = _daily(today), _next_lesson(player.profile.lessons_done)
    clubs = [_club(membership) for membership in player.clubs]
    nights = [_night(night) for night in player.tonight]
    still_on = [_night(night) for night in player.tonight if night["state"] != "ended"]
    # A round's pad has a title, and is reached through its night.
    pads = [_pad(pad) for pad in player.pads if pad.in_use and not (pad.title and nights)]
    find = [_another_seat(departure)] if player.may_find_a_game else []
    download = [_DOWNLOAD] if player.may_download else []

    likeliest = [
        *(find if departure and departure.met_strangers else []),
        *still_on,
        *pads,
        *games,
        *([daily] if today.table and not today.finished else []),
        *(solo if player.last_game and is_solo(player.last_game) else []),
        *(find if _met_strangers(player.last_game) else []),
        *clubs,
        *([daily] if player.has_tried_a_day else []),
        *([_PAD] if player.pads else []),
        *lesson,
        *([_PUZZLES] if player.has_tried_a_puzzle else []),
        *solo,
    ]
    groups = {
        "game": [*games, *lesson, *solo, *find, _FRIENDS, *others, *download],
        "today": [daily, *old_days, _PUZZLES],
        "club": [*nights, *clubs, *pads, _CLUBS, _PAD],
    }
    first = likeliest[0]
    in_order = sorted(groups, key=lambda name: first not in groups[name])
    return Ways(first, {name: [way for way in groups[name] if way != first] for name in in_order})


def _another_seat(departure: Departure | None) -> Way:
    if departure and departure.seat_at:
        path = f"/find?table={departure.seat_at}"
        return Way(path, "Sit down again", "That table has a free seat.", "people")
    return _FIND


def _met_strangers(game: TableView | None) -> bool:
    return bool(game and game["friends"] and game["friends"]["runs_itself"])


def _table(view: TableView) -> Way:
    path, day = f"/table/{view['id']}", view["day"]
    if view["practice"]:
        title = f"Practice at the deals of {short_date(day)}" if day else "Your practice hand"
        return Way(path, title, "It does not count.", "again")
    if not view["friends"]:
        title = f"Your deals of {short_date(day)}" if day else "Your solo game"
        return Way(path, title, _progress(view), "two_cards")
    seated = [person for person in view["friends"]["people"] if person["seat"] is not None]
    others = [person["name"] for person in seated if not person["you"]]
    alone = "Your open table" if view["friends"]["open"] else "Your table for friends"
    title = f"With {_listed(others)}" if others else alone
    watching = "" if len(others) < len(seated) else " · watching"
    return Way(path, title, _progress(view) + watching, "people")


def _progress(view: TableView) -> str:
    if view["phase"] == "waiting":
        return "Not started"
    if view["winners"]:
        return "Game over"
    return f"Hand {view['number'] - view['game_began'] + 1}{' · your turn' * bool(view['legal'])}"


def _new_game(player: Player) -> Way:
    """Its partner rule is for someone who never chose one: the one that they play elsewhere."""
    elsewhere = [] if player.has_tried_a_day else [club.partner for club in player.clubs]
    partner = next(filter(None, elsewhere), player.today.partner)
    return Way(f"/play?partner={partner}", "Play solo", "Against the computer.", "two_cards")


def _daily(today: DayResult) -> Way:
    rule = _RULE_NAMES[today.partner]
    if today.finished:
        score, par = signed(today.score or 0), signed(today.par or 0)
        state = f"Today at {rule} you scored {score}, and par {par}."
    elif today.table:
        state = f"Today’s {rule} deals are not finished."
    else:
        state = "Today’s five hands are ready."
    streak = f" Your streak: {counted(today.streak, 'day')}." if today.streak else ""
    return Way(f"/daily?partner={today.partner}", "Daily deals", state + streak, "calendar")


def _next_lesson(done: list[str]) -> list[Way]:
    """Empty unless the player is partway through them."""
    to_come = [lesson for lesson in lessons().values() if lesson.id not in done] if done else []
    return [Way(f"/learn/{one.id}", "Your next lesson", one.title, "book") for one in to_come[:1]]


def _club(club: Membership) -> Way:
    own, played = club.own, [one for one in club.standings if one["hands"]]
    note = f"{counted(len(club.standings), 'member')}."
    if own["hands"]:
        place = 1 + sum(one["total"] > own["total"] for one in played)
        note = f"You are number {place} of {len(played)} this season, with {signed(own['total'])}."
    return Way(f"/clubs/{club.club_id}", club.name, note + " You run it." * club.runs, "cup")


def _night(night: ListedNight) -> Way:
    title = f"{'The result' if night['state'] == 'ended' else 'Tonight'}: {night['name']}"
    now = f"Round {night['round']}" if night["state"] == "playing" else night["place"]
    note = " · ".join(filter(None, [night["club_name"], now]))
    return Way(f"/card-nights/{night['id']}", title, note, "calendar")


def _pad(pad: ListedPad) -> Way:
    names = [name for name in pad.names if name]
    note = f"{_listed(names)} · {counted(pad.hands, 'hand')}"
    return Way(f"/pad/{pad.id}", "Carry on scoring", note, "tally")


def _listed(names: list[str]) -> str:
    """A name that is not in Latin letters is fenced, so that it cannot reorder the others."""
    fenced = [name if max(name, default="") <= "ɏ" else f"\u2068{name}\u2069" for name in names]
    return " and ".join(filter(None, [", ".join(fenced[:-1]), *fenced[-1:]]))
