"""usage: record.py PROBE OUT [FIRST_SEED [KIND]]: writes the traces into the folder OUT."""

import pathlib
import sys

import cases
import shuffle

probe, out = sys.argv[1:3]
first = int(sys.argv[3]) if len(sys.argv) > 3 else 1
only = sys.argv[4:]
pathlib.Path(out).mkdir(parents=True, exist_ok=True)
for kind, count in shuffle.KINDS:
    if not only or kind.__name__ in only:
        for seed in range(first, first + count):
            kind(probe, seed, out)
if not only or "cases" in only:
    cases.record(probe, cases.CASES, first, out)
