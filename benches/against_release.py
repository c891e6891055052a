"""Times `mindustry throughput` of two builds on a folder of schematics, in processor time.

    python3 benches/against_release.py OLD NEW FOLDER --sample 60 --seed 2 --rounds 2

It takes the schematics that OLD covers wholly and for which it delivers something, and gives both
builds the sources, outlets and grounds that OLD chose. The builds take turns, and the best round of
each counts.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import statistics
import subprocess
from pathlib import Path
from typing import Any

Report = dict[str, Any]


def throughput(binary: str, file: Path, flags: list[str]) -> tuple[Report | None, float]:
    """The command's answer if it has one, and its seconds in user and kernel mode."""
    command = [binary, "mindustry", "throughput", str(file), "--json", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    return json.loads(output) if status == 0 else None, usage.ru_utime + usage.ru_stime


def best_rounds(
    runs: list[tuple[str, list[str]]], file: Path, count: int
) -> list[tuple[Report | None, float]]:
    rounds = [[throughput(binary, file, flags) for binary, flags in runs] for _ in range(count)]
    return [min(results, key=lambda result: result[1]) for results in zip(*rounds, strict=True)]


def feeding(report: Report) -> list[str]:
    flags = ["--only-given"]
    for added in report["added"]:
        x, y = added["at"]
        if added["supplies"]:
            flags += ["--source", f"{x},{y}={added['supplies']}"]
        else:
            flags += ["--outlet", f"{x},{y}={added['block'].removesuffix('-void')}"]
    for ground in report["grounds"]:
        x, y = ground["at"]
        flags += ["--ground", f"{x},{y}={ground['ground']}:{ground['tiles']}"]
    return flags


def summary(name: str, ratios: list[float]) -> str:
    mean, median = statistics.geometric_mean(ratios), statistics.median(ratios)
    ends = f"slowest {min(ratios):.1f}x, fastest {max(ratios):.1f}x"
    return f"{name}: geometric mean {mean:.1f}x, median {median:.1f}x, {ends}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old")
    parser.add_argument("new")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, default=60)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--ticks", default="180000")
    parser.add_argument("--plain", action="store_true", help="also time NEW's plain engine")
    args = parser.parse_args()

    files = sorted(args.folder.glob("*.msch"))
    random.Random(args.seed).shuffle(files)
    against_old: list[float] = []
    against_plain: list[float] = []
    for file in files:
        if len(against_old) == args.sample:
            break
        first, _ = throughput(args.old, file, ["--ticks", "1800"])
        if not first or first["left_out"] or not first["crafters"] or not first["delivered"]:
            continue
        flags = [*feeding(first), "--ticks", args.ticks]
        runs = [(args.old, flags), (args.new, flags)]
        if args.plain:
            runs.append((args.new, [*flags, "--engine", "plain"]))
        (old, old_time), (new, new_time), *plain = best_rounds(runs, file, args.rounds)
        if not old or not new or old["delivered"] != new["delivered"]:
            print(f"{file.name}: left out, because the totals differ")
            continue
        against_old.append(old_time / new_time)
        against_plain += [plain_time / new_time for _, plain_time in plain]
        times = f"{1000 * old_time:.0f} ms, now {1000 * new_time:.0f} ms"
        print(f"{file.name}: {len(old['buildings'])} buildings, {times}, {against_old[-1]:.1f}x")

    print(summary(f"{len(against_old)} schematics against OLD", against_old))
    if against_plain:
        print(summary("against the plain engine", against_plain))


if __name__ == "__main__":
    main()
