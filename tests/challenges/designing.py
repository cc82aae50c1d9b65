"""Small stages for the tests of the admin, of publishing and of the command."""

import msgspec
import pytest
from asgiref.sync import async_to_sync

import engine
from engine.challenges.proofs import prove
from engine.challenges.stage import Stage
from matches.challenges.models import Challenge
from matches.challenges.searches import searches
from matches.core.patches import pin
from matches.runtime.pools import Pool

WORDS = {"title": "Poke", "brief": "He stands still.", "lesson": "Well thrown."}
POSITION = {
    "minions": "none",
    "blue": {"champion": "lee_sin", "skills": {"Q": 1}, "at": [26, 12]},
    "red": {"champion": "lee_sin", "skills": {"Q": 1}, "at": [32, 12]},
}
LAND_Q = {"kind": "land", "amount": 1, "action": "Q1_CAST"}


def damage(amount):
    return {"kind": "damage", "amount": amount}


def poke(goal=LAND_Q, stars=(), turn_limit=1, menu=("Q1_CAST", "WAIT")):
    """Lee Sin's Q deals about 49 here, and its second cast a little more."""
    terms = {"goal": goal, "stars": stars, "turn_limit": turn_limit, "menu": menu}
    return msgspec.convert({"scenario": POSITION, "opponent": {"bot": "habit:WAIT"}, "terms": terms}, Stage)


def lines_of(stage):
    proof = prove(stage, engine.shipped_patch())
    assert not proof.unreached
    return proof.lines


def stored(key, stage, chapter=1):
    return Challenge.objects.create(
        key=key,
        chapter=chapter,
        place=1,
        definition=msgspec.to_builtins(stage),
        texts={"ko": WORDS, "en": WORDS},
        lines=msgspec.to_builtins(lines_of(stage)),
        patch=pin(engine.shipped_patch()),
    )


def patch_of(key):
    return Challenge.objects.get(key=key).patch_id


def run_searches():
    """Does the waiting searches in this process, and returns how many there were."""
    jobs = []

    async def run(_pool, job):
        jobs.append(job)
        return job()

    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(Pool, "run", run)
        patched.setattr("channels.db.close_old_connections", lambda: None)  # The test is in a transaction.
        async_to_sync(searches.work_through)()
    return len(jobs)
