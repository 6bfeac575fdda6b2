import json
import random
from io import BytesIO, TextIOWrapper

import pytest
from PIL import Image

from bot.cli import main
from bot.cli.record_files import MAX_FILE_BYTES
from bot.service.deals.stock import starters
from engine.coach.greedy_player import PlainPlayer
from engine.coach.levels import Level
from engine.coach.solver import Solution, Verdict
from engine.game import Game
from engine.record import MAX_RECORD_LENGTH, read_record, write_record
from engine.search.realise import realise_all
from engine.variants import AGAIN, BATSFORD
from tests.support.games import STUCK, hinted, won


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, records="", encoding="utf-8"):
        (tmp_path / "games.txt").write_bytes(records.encode(encoding))
        return main(command.split()), *capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_replay_prints_json(run, encoding):
    status, output, _ = run("replay games.txt --json", "batsford 1 9-f 8-1 d\r\n\r\n", encoding)
    table = json.loads(output)
    assert status == 0
    assert sorted(table.pop("legal")) == ["10-1", "2-7", "8-10", "d", "w-10"]
    assert table == {
        "down": [0, 1, 2, 3, 4, 5, 6, 6, 7, 9],
        "up": ["QH JC", "3S", "7C", "QC", "QS", "7H", "4H", "9C", "4S", "TH"],
        "stock": 48,
        "waste": 1,
        "waste_top": "9S",
        "reserve": "",
        "foundations": {"C": [0, 0], "S": [0, 0], "H": [1, 0], "D": [0, 0]},
        "pass": 1,
        "won": False,
    }


def test_bad_lines_are_named_and_the_rest_still_run(run):
    records = ["batsford 1 d 3-2", "chess 1", "again 0", "again 1" + " d" * MAX_RECORD_LENGTH, "again 1"]
    status, output, _ = run("replay games.txt --json", "\n".join(records))
    lines = [json.loads(line) for line in output.splitlines()]
    assert status == 1
    assert lines[0] == {"error": "Move 2, “3-2”: 7♣ needs a red 8; column 2 shows 3♠."}
    assert ["error" in line for line in lines] == [True, True, True, True, False]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_standard_input_is_read_as_a_file_is(run, monkeypatch, encoding):
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO("“again 1 d”\ragain 2\r\n".encode(encoding))))
    assert run("replay - --json") == run("replay games.txt --json", "again 1 d\nagain 2")


@pytest.mark.parametrize("command", ["replay", "solve", "analyze"])
def test_a_file_past_the_limit_is_refused_whole(run, tmp_path, command):
    with (tmp_path / "big.txt").open("wb") as file:
        file.write(b"again 1\n")
        file.truncate(MAX_FILE_BYTES + 1)
    assert run(f"{command} big.txt") == (
        1,
        "",
        "Cannot read big.txt: it is over 50 MB. Split it into parts.\n",
    )


def test_replay_prints_text_and_draws(run, tmp_path):
    _, output, _ = run("replay games.txt --png table.png", "batsford 1 9-f 8-1 d")
    assert "Column 1: Queen of hearts, Jack of clubs." in output
    with Image.open(tmp_path / "table.png") as picture:
        assert picture.format == "PNG"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("replay nothing.txt", "Cannot read"),
        ("replay games.txt --png no/table.png", "Cannot write"),
        ("replay games.txt --png games.txt", "another name"),
    ],
)
def test_file_trouble_is_named(run, command, words):
    status, _, errors = run(command, "again 1")
    assert status == 1
    assert words in errors


def test_solve_goes_on_from_the_records_end(run):
    _, output, _ = run("solve games.txt --json --seconds 30", f"again 1 9-f d\n{write_record(STUCK)}")
    winnable, lost = map(json.loads, output.splitlines())
    assert read_record(" ".join(["again 1 9-f d", *winnable["moves"]])).view.won
    assert (winnable["verdict"], lost) == ("winnable", {"verdict": "lost"})


@pytest.mark.slow
def test_selfplay_prints_records_and_the_win_rate(run):
    _, output, errors = run("selfplay --variant again --seeds 1-2")
    games = [hinted(AGAIN, seed) for seed in (1, 2)]
    assert output.splitlines() == [write_record(game) for game in games]
    assert f"2 of 2 played, {sum(game.view.won for game in games)} won" in errors


@pytest.mark.parametrize(
    "command",
    ["selfplay --seeds 5-1", "solve games.txt --seconds nan", "demo --port 70000", "deals --count 0"],
)
def test_bad_flags_are_refused(run, command):
    with pytest.raises(SystemExit, match="2"):
        run(command)


def test_analyze_counts_the_records_moves_and_gives_a_line_that_wins(run):
    deal = starters()[BATSFORD, Level.PUZZLE][0]
    puzzle = Game(BATSFORD, deal.seed, start_log=deal.start_log)
    steps = [step for step, _ in PlainPlayer(puzzle.position, random.Random(1)).play()]
    lost = write_record(puzzle.act(realise_all(puzzle.position, steps)))
    _, output, _ = run("analyze games.txt --json", f"```\n{lost}\n{write_record(won(AGAIN))}\n```")
    found, already_won = map(json.loads, output.splitlines())
    assert (found["verdict"], found["first_lost"]) == ("lost", found["last_winnable"] + 1)
    assert read_record(" ".join([*lost.split()[: 2 + found["last_winnable"]], *found["line"]])).view.won
    assert already_won == {
        "verdict": "winnable",
        "last_winnable": won(AGAIN).move_count,
        "line": [],
        "first_lost": None,
    }


@pytest.mark.slow
def test_analyze_deep_goes_on_where_the_answer_is_a_span(run, monkeypatch):
    async def no_time(*_):
        return Solution(Verdict.UNKNOWN)

    monkeypatch.setattr("bot.cli.analyze._solve", no_time)
    deal = starters()[BATSFORD, Level.PUZZLE][0]
    record = write_record(Game(BATSFORD, deal.seed, start_log=deal.start_log))
    answers = [run(f"analyze games.txt --json{flag}", record)[1] for flag in ("", " --deep")]
    assert [json.loads(each)["verdict"] for each in answers] == ["unknown", "winnable"]


def test_deals_prints_one_record_a_line_with_its_progress_apart(run):
    _, output, errors = run("deals --variant again --level puzzle --count 2")
    assert [read_record(line).view.cards_unseen for line in output.splitlines()] == [0, 0]
    assert "2 of 2" in errors
