import hashlib
import shutil
import struct
import subprocess
from math import inf, nan

import numpy as np
import pytest

from reference.method.evidence import digest, falsifiability, potential_falsifiers, reproducibility
from reference.method.history import Repository, content_id


def test_the_sobral_plates_refute_newton_and_spare_einstein():
    assert falsifiability((0.87, 0.87), 1.98, 0.18) == (True, True, pytest.approx(37 / 6))
    assert falsifiability((1.75, 1.75), 1.98, 0.18) == (True, False, pytest.approx(23 / 18))


def test_only_a_theory_that_forbids_something_can_fail():
    assert falsifiability((-inf, inf), 1e9, 1) == (False, False, 0)
    assert falsifiability((2, inf), -4, 2) == (True, False, 3)
    assert falsifiability((-inf, 2), 9, 2) == (True, True, 3.5)
    assert falsifiability((0, 1), 2, 1, limit=0.5).refuted


@pytest.mark.parametrize(
    "arguments", [((2, 1), 0, 1), ((1, 2), nan, 1), ((1, 2), 0, 0), ((1, 2), 0, 1, 0)]
)
def test_meaningless_measurements_are_refused(arguments):
    with pytest.raises(ValueError, match="must"):
        falsifiability(*arguments)


def test_the_falsifiers_of_a_claim_are_the_outcomes_that_would_refute_it():
    outcomes = range(-5, 12)
    refuting = [x for x in outcomes if falsifiability((2, 6), x, standard_error=0.01).refuted]
    assert potential_falsifiers(lambda x: 2 <= x <= 6, outcomes) == refuting != []
    assert potential_falsifiers(lambda x: x < 3 or x >= 3, outcomes) == []


def test_only_runs_with_one_seed_share_a_digest():
    digests = reproducibility(lambda rng: rng.random(5), [1, 1, 2, None, None])
    assert digests[0] == digests[1] == digest(np.random.default_rng(1).random(5))
    assert len(set(digests)) == 4


def test_a_digest_covers_the_shape_and_the_last_bit():
    assert digest([1, 2]) == hashlib.sha256(b"(2,)" + struct.pack("<2d", 1, 2)).hexdigest()
    assert digest([1, 2]) != digest([[1, 2]])
    assert digest(0.1 + 0.2) != digest(0.3)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
@pytest.mark.parametrize("text", ["", "porosity φ = 0.21\n"])
def test_content_ids_match_git(text, tmp_path):
    command = ["git", "hash-object", "--stdin"]
    git = subprocess.run(command, input=text.encode(), capture_output=True, cwd=tmp_path)
    assert content_id(text) == git.stdout.decode().strip()


def test_every_state_comes_back_and_unchanged_files_are_stored_once():
    repository = Repository()
    states = [{"a": "1", "b": "2"}, {"a": "1", "b": "3"}, {"a": "1"}]
    commits = [repository.commit(files, f"step {i}") for i, files in enumerate(states)]
    assert [repository.checkout(commit) for commit in commits] == states
    assert list(repository.log().items()) == [(commits[i], f"step {i}") for i in (2, 1, 0)]
    assert len(repository.objects) == 3 + 3


def test_a_commit_id_depends_on_all_history_but_not_on_file_order():
    def head(first):
        repository = Repository()
        repository.commit(first, "first")
        return repository.commit({"a": "9"}, "second")

    assert head({"a": "1", "b": "2"}) == head({"b": "2", "a": "1"}) != head({"a": "1", "b": "3"})


def test_unknown_commits_and_altered_files_are_refused():
    repository = Repository()
    commit = repository.commit({"a": "1"}, "first")
    with pytest.raises(ValueError, match="no such commit"):
        repository.checkout(content_id("1"))
    repository.objects[content_id("1")] = "2"
    with pytest.raises(ValueError, match="altered"):
        repository.checkout(commit)
