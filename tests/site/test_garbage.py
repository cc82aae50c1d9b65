import subprocess
import sys

# In a process of its own, because the collector's settings last.
SCRIPT = """
import asyncio, gc, weakref
from config.server import garbage

class Cycle:
    def __init__(self):
        self.me = self

async def main():
    garbage._STEP_SECONDS, garbage._STEPS_TO_A_FULL_COLLECTION = 0, 50
    garbage.collect_in_steps()
    brief, lasting = Cycle(), Cycle()
    alive = [weakref.ref(brief), weakref.ref(lasting)]
    del brief
    for steps in (10, 10, 200):
        for _ in range(steps):
            await asyncio.sleep(0)
        print(*(each() is not None for each in alive))
        lasting = None

asyncio.run(main())
"""


def test_a_brief_cycle_goes_in_the_next_step_and_a_lasting_one_in_a_full_collection():
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True)

    assert printed.splitlines() == ["False True", "False True", "False False"]
