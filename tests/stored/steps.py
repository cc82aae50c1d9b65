"""Small steps on a site that is being stored, or has been restored."""

import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import msgspec

import engine
from benchmarks.harness.table import Table
from benchmarks.interfaces.timing import wait_until
from engine.challenges import puzzles

FIGHT = ("Q2_CAST", "Q1_CAST", "Q_CAST", "AA_CHAMP", "CS_SAFE")


def run(server, *arguments):
    done = server.manage(*map(str, arguments))
    assert done.returncode == 0, done.stderr
    return done.stdout


def path_of(reply):
    return urlsplit(reply.url).path


def learn(table):
    while offered := table.learnable:
        table.send(learn=offered[0])
        table.until(lambda: table.learnable != offered)


def fight(tables, turns):
    for _ in range(turns):
        turn = tables[0].turn
        for table, wanted in zip(tables, (FIGHT, ("CS_SAFE",)), strict=True):
            learn(table)
            table.send(choice=next(each for each in (*wanted, *table.choices) if each in table.choices))
        for table in tables:
            table.until(lambda table=table, turn=turn: table.turn > turn)


def clear(player, path, line):
    with Table(player, path) as table:
        for choice in line:
            table.play(choice)
        table.until(lambda: table.result)
        assert table.result == "cleared"
    return path


def query(folder, statement, *values):
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database:
        return database.execute(statement, values).fetchall()


def code_of(path):
    return path.split("/")[-2]


def get_ready(path, *players):
    for player in players:
        player.post(f"{path}ready/", {"spells": ("flash", "ignite")})
    return path


def surrender(table):
    table.send(do="surrender")
    table.until(lambda: table.result)


def win(winner, loser, path, turns=1):
    with Table(winner, path) as one, Table(loser, path) as other:
        fight((one, other), turns)
        surrender(other)
    return path


def begin_puzzle(player, start):
    """Returns the try's path, and the answer."""
    path = path_of(player.post(start))
    ((stored,),) = query(
        player.server.data_dir,
        "SELECT definition FROM challenges_puzzle WHERE id = (SELECT puzzle_id FROM challenges_attempt"
        " JOIN matches_match ON match_id = matches_match.id WHERE code = ?)",
        code_of(path),
    )
    puzzle = msgspec.json.decode(stored, type=puzzles.Puzzle)
    return path, list(puzzles.best_line(puzzle, engine.shipped_patch()))


def wait_for_packing(folder):
    wait_until(lambda: not query(folder, "SELECT 1 FROM matches_match WHERE finished_at AND awaits_packing"))
