"""How often the filter refuses innocent words and misses abuse."""

import time
from argparse import ArgumentParser

from accounts.abuse import is_abusive, mask
from benchmarks.abuse_samples import HELD_OUT, TUNED

_TIMED = {"a short message": "오늘 내전 누가 이길까요 ㅋㅋ", "200 characters of abuse": "시발 " * 66}


def main() -> None:
    ArgumentParser(prog="python -m benchmarks.abuse", description=__doc__).parse_args()
    for name, samples in (("tuned", TUNED), ("held out", HELD_OUT)):
        refused = [text for text in samples.innocent if is_abusive(text)]
        missed = [text for text in samples.abusive if not is_abusive(text)]
        print(f"{name}: refused {len(refused)} of {len(samples.innocent)} innocent: {refused}")
        print(f"{name}: missed {len(missed)} of {len(samples.abusive)} abusive: {missed}")
    for name, text in _TIMED.items():
        started = time.process_time()
        for _ in range(100):
            mask(text)
        print(f"masking {name}: {(time.process_time() - started) * 10:.2f} ms")


if __name__ == "__main__":
    main()
