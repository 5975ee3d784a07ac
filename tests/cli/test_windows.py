"""Output redirected on Windows, and a checkout made there."""

import shutil
import subprocess
from pathlib import Path

from tests.support.commands import in_a_process

ROOT = Path(__file__).parents[2]
CLEAN = ROOT / "tests/cases/typed/clean.json"


def test_suits_are_letters_where_the_encoding_has_no_symbols():
    story = in_a_process("replay", CLEAN, env={"PYTHONIOENCODING": "cp1252"}).stdout
    assert "Trick 1:  0:KC   1:AC   2:JH   3:10C  4:7C   seat 2 takes 27" in story


def test_other_symbols_and_refusals_have_stand_ins_too():
    env = {"PYTHONIOENCODING": "ascii"}
    assert "+0.000 +/- 0.000" in in_a_process("arena", "club", "club", "--deals", 2, env=env).stdout
    record = CLEAN.read_text().replace("play KC", "play 6♥")
    assert '"play 6H"' in in_a_process("replay", "-", stdin=record, env=env).stderr


def test_a_checkout_with_windows_settings_changes_no_byte(tmp_path):
    source, checkout = tmp_path / "source", tmp_path / "checkout"
    for folder in ("scripts", "deploy", "tests/cases", "tests/fixtures"):
        shutil.copytree(ROOT / folder, source / folder)
    shutil.copy(ROOT / ".gitattributes", source)
    files = [file.relative_to(source) for file in source.rglob("*") if file.is_file()]
    for command in (
        ["init"],
        ["add", "-f", "."],
        ["checkout-index", "-a", "--prefix=../checkout/"],
    ):
        git = ["git", "-c", "core.autocrlf=true", *command]
        subprocess.run(git, cwd=source, check=True, capture_output=True)
    assert [f for f in files if (checkout / f).read_bytes() != (source / f).read_bytes()] == []
