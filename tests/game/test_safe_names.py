import pytest

from sheepshead.game.safe_names import fault_in, safe, skeleton

REAL = (
    "Ann|J.R.|J.R. Ewing|A.J.Foyt|St. Clair|St.Clair|Mr.Ed|Dr. No|Ann 2|Bob 1952|Ed 12-25-50|Dot"
    "|Aunt Dot|Dot Meyer|Dot Combs|Grandma Dot Nettles|J. de Vries|Smith, Jr.|O'Brien|Mary-Jo|Zoë"
    "|Tom Comiskey|Malcom|Mr. Cooper|Simone Stone|Ольга|李明|Ann & Bob|Joe @ home|Lil Ollie 3"
).split("|")
ADDRESSES = (
    "example.com|EXAMPLE.COM|see example.pizza|https://x|www example|example dot com|exampledotcom"
    "|example (dot) net|example [.] org|example . com|example. com|example,com|example c o m"
    "|example\u3002com|example\uff0ecom|example\u2024com|example\u00b7com|example.\u200bcom"
    "|example . \u0441\u043em|bit.ly/x|t.me/ann|x.com|10.0.0.1|ann@example.org|@ann|ann at gmail"
    "|my-site.de|J.R.example.de|example.\u3164com"
).split("|")
NUMBERS = (
    "4145550100|(414) 555-0100|555 0100|5 5 5 0 1 0 0|Ann +1 414.555.0100|5a5b5c0d1e0f0|555-O1OO"
    "|\uff15\uff15\uff15\uff10\uff11\uff10\uff10|\u0665\u0665\u0665\u0660\u0661\u0660\u0660"
    "|\u277a\u277a\u277a\u2776\u2776\u2776\u2776|five five five 0100|1-800-FLOWERS"
).split("|")


@pytest.mark.parametrize("name", REAL)
def test_a_real_name_passes(name):
    assert (fault_in(name), safe(name)) == (None, name)


@pytest.mark.parametrize(("names", "cause"), [(ADDRESSES, "address"), (NUMBERS, "phone number")])
def test_a_way_to_reach_someone_is_refused_and_never_shown(names, cause):
    assert [name for name in names if cause not in (fault_in(name) or "")] == []
    assert {safe(name) for name in names} == {""}


def test_a_skeleton_sees_through_small_changes():
    same = ("Rude Rudy", "rude-rudy 2", "R u d e\u200bRüdy!")
    assert {skeleton(name) for name in same} == {"ruderudy"}
    assert skeleton("Rudy") != skeleton("Rude Rudy")
    assert skeleton("88") != skeleton("99")
