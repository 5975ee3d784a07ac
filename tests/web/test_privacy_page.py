"""The privacy page says what this server is set to do."""

from tests.support.in_process import InProcessServer


def page_of(location, **options):
    with InProcessServer(location, **options) as server, server.client() as http:
        reply = http.get("/privacy").raise_for_status()
    assert "set-cookie" not in reply.headers
    return reply.text


def test_with_no_settings_games_are_kept_and_no_contact_is_shown(server):
    with server.client() as http:
        page = http.get("/privacy").text
    assert "Your games are kept until you erase them." in page
    assert "never started goes after 30 days" in page
    assert "daily backups" not in page
    assert "Who runs this site" not in page


def test_it_gives_the_hosts_limits_and_a_contact_that_stays_text(location):
    page = page_of(location, keep_days=12, keep_backups=3, contact="<b>Ann</b> & Bo")
    assert "until you erase them" not in page
    assert "at that table for 12 days" in page
    assert "never started goes after 12 days" in page
    assert "&lt;b&gt;Ann&lt;/b&gt; &amp; Bo" in page
    is_sqlite = not isinstance(location, str)
    assert ("daily backups for about 3 more days" in page) == is_sqlite
