"""A card night, for the tests of its pages."""

from datetime import UTC, datetime

CROWD = [
    *("Arlene Koch", "Bernie", "Carol Ann Wisniewski", "Del", "Elmer Zastrow", "Fr. Mike", "Gert"),
    *("Harv", "Irene Vandenberg", "Jerry B.", "Kathy", "LaVerne", "Marge Pagel", "Norb", "Otto"),
    *("Phyllis", "Quentin", "Rollie Schultz", "Shirley", "Tom Nowak", "Ursula", "Vern"),
]


class Evening:
    """Seen by whoever runs its club."""

    def __init__(self, club, night_id):
        self.http, self.id = club.people[0].http, night_id
        self.page, self.path = f"/card-nights/{night_id}", f"/api/card-nights/{night_id}"

    @classmethod
    def planned(cls, club, names=(), days_ahead=0, **plan):
        """It starts now by the server's clock, and those named are signed in."""
        starts = club.server.services.database.now() + days_ahead * 24 * 60 * 60
        body = {"club": club.id, "name": "Parish night", "rounds": 3, "hands": 20, **plan}
        body["starts"] = datetime.fromtimestamp(int(starts), UTC).isoformat()
        made = club.people[0].http.post("/api/card-nights", json=body).raise_for_status()
        night = cls(club, made.json()["id"])
        if names:
            night.tell("players", names=names)
        return night

    def tell(self, route, **body):
        reply = self.http.post(f"{self.path}/{route}", json=body)
        assert reply.is_success, reply.text
        return reply.json()

    def view(self):
        return self.http.get(self.path).raise_for_status().json()

    def tables(self):
        """The latest round's."""
        return self.view()["draws"][-1]["tables"]
