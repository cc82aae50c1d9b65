"""The climb: a run of brawls with one champion. Chance decides only what is offered, from the run's seed."""

from engine.climb.checks import CODES, Fault, plan_faults, sealable
from engine.climb.draws import drawable, items_offered
from engine.climb.fights import Fight, Foe, bosses_ahead, fight, foe
from engine.climb.offers import Offer, Option, offer
from engine.climb.plan import (
    LANGUAGES,
    Act,
    Event,
    HeadStart,
    Opponent,
    Plan,
    Reward,
    Tier,
    Trade,
    dump_plan,
    load_plan,
    shipped_plan,
)
from engine.climb.run import Bout, Deed, RefusedError, Run, Step, dump_run, load_run
from engine.climb.steps import record_fight, refusal, start_run, take_step
