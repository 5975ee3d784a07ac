"""The words that head a sheet's rows and columns."""

import re

from sheepshead.features.past_scores.reader.cells import Kind, kind_of
from sheepshead.features.past_scores.reader.dates import LONGEST_VALUE

DATE = frozenset(
    "date,dates,day,night,when,played,date played,played on,game date,datum".split(",")
)
NAME = frozenset("name,names,player,players,player name,person,who,member,spieler".split(","))
SCORE = frozenset("score,scores,points,pts,result,net,amount,+/-,winnings,punkte".split(","))
TABLE = frozenset("table,round,game,sitting,session,tisch".split(","))
CHECK = frozenset("check,checksum,diff,difference,balance,error,off by".split(","))
"""Such a column makes a row add up to zero, as a person's would."""
FIRST_NAME = frozenset("first,first name,firstname,given name,vorname".split(","))
LAST_NAME = frozenset("last,last name,lastname,surname,family name,nachname".split(","))
_TOTAL = frozenset(
    "sum,sums,summe,gesamt,overall,all,all time,ytd,season,σ,running,cumulative,so far,to date,"
    "year to date".split(",")
)
_OTHER = frozenset(
    "#,no,nr,number,id,week,month,year,time,rank,place,position,average,avg,mean,max,min,best,"
    "worst,high,low,count,hands,hands played,picks,picks won,games,games played,nights,"
    "nights played,tables,wins,losses,won,lost,attendance,note,notes,comment,comments,remarks,"
    "host,where,location,venue,paid,dues,phone".split(",")
)
_KNOWN = DATE | NAME | SCORE | TABLE | CHECK | _OTHER
_SAYS_TOTAL = re.compile(r"\b(sub)?totals?\b")
_YEARS = re.compile(r"(?<!\d)((?:19|20)\d\d)(?: ?[-–/] ?(\d{4}|\d\d))?(?!\d)")
_NOT_THE_SCORES_YEAR = re.compile(r"\d|\b(since|est|founded|exported|printed|updated|as of)\b")
_DITTO = re.compile(r"""["”〃]|''|same|ditto|(table|round|game) ?#?\d\d?""")


def word(text: str) -> str:
    """A heading with its case and trimmings gone, so that "Table #:" is "table"."""
    plain = text[:LONGEST_VALUE].casefold().replace("_", " ").partition(" (")[0]
    return plain.rstrip(" :.#").removesuffix(" no") or plain


def says_total(text: str) -> bool:
    return _SAYS_TOTAL.search(word(text)) is not None


def is_total(text: str) -> bool:
    """Total, Sum, "2019 total", or a year or a season alone."""
    rest = _YEARS.sub("", word(text)).strip()
    is_years = not rest and kind_of(text) is not Kind.DATE
    return bool(text) and (says_total(text) or rest in _TOTAL or is_years)


def is_known(text: str) -> bool:
    return word(text) in _KNOWN or is_total(text)


def is_ditto(text: str) -> bool:
    """Whether, in a date's place, it means the same date again."""
    return _DITTO.fullmatch(text.casefold()) is not None


def years_in(text: str) -> tuple[int, ...]:
    """The year that a title gives, or the two of a season such as 2019–20."""
    found = _YEARS.search(text)
    if found is None or _NOT_THE_SCORES_YEAR.search(text.replace(found[0], "", 1).lower()):
        return ()
    first = int(found[1])
    if found[2] is None:
        return (first,)
    return (first, first + 1) if int(found[2]) % 100 == (first + 1) % 100 else ()
