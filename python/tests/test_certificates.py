from pathlib import Path

import pytest

import snakepath

BOARD = ["..123", "..#@#"]
HARD = (Path(__file__).parents[2] / "benches/corpus/frontier.jsonl").read_text().splitlines()[0]


def test_a_certificate_proves_the_answer_under_the_same_rules():
    report = snakepath.certify(BOARD)
    assert (report["moves"], report["uncertified"]) == (8, None)
    assert snakepath.verify(BOARD, report["certificate"]) == {"status": "optimal", "moves": 8}
    starving = snakepath.certify(BOARD, health=7)["certificate"]
    assert snakepath.verify(BOARD, starving, health=7) == {"status": "unreachable", "moves": None}
    with pytest.raises(ValueError, match="another board"):
        snakepath.verify(BOARD, starving)
    with pytest.raises(ValueError, match="damaged"):
        snakepath.verify(BOARD, report["certificate"][:-9])


def test_a_report_says_why_it_has_no_certificate():
    report = snakepath.certify(HARD, node_limit=1)
    assert report["certificate"] is None
    assert report["uncertified"]
