import json
from pathlib import Path

from pirateboard.cli import main

SKULL_ROCK = Path(__file__).parents[2] / "islands/skull-rock.json"


def test_a_good_island_is_summed_up(capsys):
    assert main(["check", str(SKULL_ROCK)]) == 0
    assert "Skull Rock is ready to play: 12 spaces, 14 paths, 3 hideouts" in capsys.readouterr().out


def test_each_fault_gets_a_line_with_its_file_and_place(tmp_path, capsys):
    island = json.loads(SKULL_ROCK.read_text())
    island["paths"][-1] = ["s5", "moon"]
    path = tmp_path / "île.json"
    path.write_text(json.dumps(island), encoding="utf-16")
    assert main(["check", str(path)]) == 1
    nowhere, unreachable = capsys.readouterr().err.splitlines()
    assert nowhere.startswith(f'{path}: path 14 ("s5" to "moon"): leads nowhere')
    assert unreachable.startswith(f'{path}: space 12 ("mast"): unreachable')


def test_a_huge_file_is_refused(tmp_path, capsys):
    path = tmp_path / "film.json"
    path.write_bytes(bytes(1_000_000))
    assert main(["check", str(path)]) == 1
    assert "too large" in capsys.readouterr().err
