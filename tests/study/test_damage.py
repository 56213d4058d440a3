"""A damaged history is never taken for a sound one, and what can be saved is."""

import shutil
from random import Random

import pytest

from glossgraph import GlossgraphError, Student
from tests.answering import finish, reply


@pytest.fixture
def sound(student, clock, tmp_path):
    """Forty answers with a backup, and their export."""
    finish(student.quiz(count=40, seed=0))
    clock.wait(days=1)
    reply(student.quiz())
    student.export_history(tmp_path / "sound")
    return (tmp_path / "sound").read_bytes()


def zero_a_sector(content, rng):
    start = rng.randrange(len(content) // 512) * 512
    content[start : start + 512] = bytes(512)


def flip_a_bit(content, rng):
    used = [place for place, byte in enumerate(content) if byte]
    content[rng.choice(used)] ^= 1 << rng.randrange(8)


@pytest.mark.parametrize("damage", [zero_a_sector, flip_a_bit])
def test_damage_is_reported_or_harmless(student, sound, clock, tmp_path, damage):
    rng, whole, reported = Random(0), student.history_file.read_bytes(), 0
    for _ in range(150):
        damage(content := bytearray(whole), rng)
        student.history_file.write_bytes(content)
        (tmp_path / "now").unlink(missing_ok=True)
        try:
            reader = Student(student.glossary, clock)
            reader.export_history(tmp_path / "now")
            assert reader.stats().reviews == 41 and (tmp_path / "now").read_bytes() == sound
        except GlossgraphError as error:
            assert "history restore" in str(error) or "newer glossgraph" in str(error)
            reported += 1
    assert reported > 20


def test_restore_joins_the_backups_and_what_is_left(student, sound, cli):
    content = student.history_file.read_bytes()
    early = sound.split(b'"uuid": "')[3][:20]
    student.history_file.write_bytes(content.replace(early, b"0" * 20, 1))
    assert "history restore" in cli("stats").stderr
    assert cli("history", "restore").exit_code == 0
    assert Student(student.glossary).stats().reviews == 41 and cli("stats").stderr == ""


def test_the_backups_of_a_deleted_history_are_kept_and_offered(student, sound, clock, cli, home):
    student.history_file.unlink()
    shutil.rmtree(home / "cache")
    assert "history restore" in cli("stats").stderr
    for _ in range(20):
        clock.wait(days=1)
        reply(Student(student.glossary, clock).quiz())
    assert "history restore" in cli("stats").stderr
    cli("history", "restore")
    assert Student(student.glossary, clock).stats().reviews == 60
