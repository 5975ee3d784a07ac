"""The file that `--database sqlite:///…` names."""

import pytest

from sheepshead.server.store.failures import BadDatabase
from sheepshead.server.store.location import locate


@pytest.mark.parametrize(
    ("name", "file"), [("~games.db", "~games.db"), ("~/games.db", "home/games.db")]
)
def test_a_tilde_is_the_home_folder_only_as_a_folder(tmp_path, monkeypatch, name, file):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert locate(f"sqlite:///{name}") == tmp_path / file


@pytest.mark.parametrize("command", [("serve", "--port", 0), ("backup", "new.db")], ids=str)
@pytest.mark.parametrize("name", ["~no-such-user/games.db", "loop/games.db", "x" * 300], ids=len)
def test_a_name_that_can_be_no_file_gets_one_message(
    sheepshead, tmp_path, monkeypatch, command, name
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loop").symlink_to("loop")
    ran = sheepshead(*command, "--database", f"sqlite:///{name}")
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert [file.name for file in tmp_path.iterdir()] == ["loop"]


def refusal_of(url):
    with pytest.raises(BadDatabase) as refused:
        locate(url)
    return str(refused.value)


def test_a_plain_path_gets_the_url_to_type_and_a_password_is_not_repeated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path in ("games.db", f"{tmp_path}/games.db"):
        assert locate(refusal_of(path).partition("give ")[2]) == tmp_path / "games.db"
    for other in ("mysql://ann:secret@db/games", "host=db password=secret"):
        assert "secret" not in refusal_of(other)


def test_a_full_path_after_three_slashes_is_not_taken_for_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "games.db"
    assert f"sqlite:///{file}" in refusal_of(f"sqlite://{file}")
    here = locate(f"sqlite:///.{file}")
    here.parent.mkdir(parents=True)
    here.touch()
    file.touch()
    assert locate(f"sqlite://{file}") == here
