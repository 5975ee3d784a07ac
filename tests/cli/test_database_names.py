"""The file that `--database sqlite:///…` names."""

import pytest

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
