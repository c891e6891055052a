"""Records traces from Widelands 1.3.1. Started by `record`; see README.md."""

import argparse
from pathlib import Path

from . import game
from .recorder import Recorder
from .scenes import cases, catalogue, corners, demand, economy, random_sites, syntax, what_if

SCENES = {
    "what-if": what_if.record,
    "catalogue": catalogue.record,
    "cases": cases.record,
    "corners": corners.record,
    "random": random_sites.record,
    "economy": economy.record,
    "syntax": syntax.record,
    "demand": demand.record,
}


def main() -> None:
    usage = "record OUT_DIR [--seed N] [SCENE...]"
    parser = argparse.ArgumentParser(prog="record", usage=usage)
    for supplied in ("binary", "probe", "folder"):
        parser.add_argument(supplied, type=Path, help=argparse.SUPPRESS)
    parser.add_argument(
        "scenes", nargs="*", choices=[*SCENES, "tables"], help="default: all traces"
    )
    parser.add_argument("--seed", type=int, default=0, help="varies draws, layouts and numbers")
    args = parser.parse_intermixed_args()
    log = args.folder / "widelands.log"
    recorder = Recorder(args.binary, args.probe, args.folder, log, args.seed)
    with game.display():
        for scene in args.scenes or SCENES:
            print(scene, flush=True)
            (SCENES | {"tables": catalogue.dump_tables})[scene](recorder)


if __name__ == "__main__":
    main()
