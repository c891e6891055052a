"""Records the traces and the fact table of Wesnoth. See README.md."""

import argparse
import fnmatch
import gzip
import json
import random
from collections.abc import Sequence
from pathlib import Path

import dialog
import facts
import fights
import game
import markup
import saves
import scenes
import workshop
from game import Json


def write_trace(
    out: Path, sim: str, name: str, about: str, evidence: str, setup: Json, steps: list[Json]
) -> None:
    header = {
        "format": "sametick-trace/1",
        "sim": f"wesnoth.{sim}",
        "name": name,
        "about": about,
        "evidence": evidence,
        "original": game.ORIGINAL,
        "setup": setup,
    }
    footer = {
        "end": {"steps": len(steps), "draws": sum(len(step.get("draws", [])) for step in steps)}
    }
    text = "".join(
        json.dumps(line, separators=(",", ":"), ensure_ascii=False) + "\n"
        for line in [header, *steps, footer]
    )
    if name.endswith("tiny"):
        (out / f"{name}.jsonl").write_text(text)
    else:
        (out / f"{name}.jsonl.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    print(name, footer["end"], flush=True)


class Recorder:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.root, self.out, self.seed = arguments.root.resolve(), arguments.out, arguments.seed
        self.folder = arguments.addon
        self.omit = json.loads(arguments.omit.read_text()) if arguments.omit else {}
        self.out.mkdir(parents=True, exist_ok=True)
        self.facts = (
            json.loads(arguments.facts.read_text()) if arguments.facts else facts.core(self.root)
        )
        self.core = self.facts["types"]

    def rng(self, name: str) -> random.Random:
        return random.Random(f"{name} {self.seed}")

    def library(self) -> Json:
        sources = {trait: name for name, t in self.core.items() for trait in t["traits"]}
        return {"job": "library", "sources": sources}

    def added_types(self, units: str, files: dict[str, str] | None = None) -> Json:
        jobs: list[Json] = [
            {"job": "types", "except": dict.fromkeys(self.core, True)},
            {"job": "load", "path": "~probe/added.cfg", "defines": ["NORMAL"]},
        ]
        files = (files or {}) | {"probe/added.cfg": "{core/macros/}\n" + units}
        records = game.run(self.root, jobs, units=units, files=files)
        movetypes, races = self.facts["movetypes"], self.facts["races"]
        for group in facts.children(records[-1]["tree"], "units"):
            movetypes, races = facts.movetypes_of(group) | movetypes, facts.races_of(group) | races
        return facts.types(records, movetypes, races)

    def play(
        self,
        traces: Sequence[tuple[str, str, str, list[Json]]],
        mode: str = "fresh",
        experience: int = 100,
        units: str = "",
        added: Json | None = None,
    ) -> None:
        """Runs the game once for several traces, each given as (sim, name, about, jobs)."""
        jobs, owner = [self.library()], {}
        for _, name, _, own in traces:
            for job in own:
                owner[len(jobs)] = name
                jobs.append(dict(job))
        seed = self.rng(traces[0][1]).getrandbits(32)
        records = game.run(
            self.root, jobs, mode=mode, seed=seed, experience=experience, units=units
        )
        recorded = fights.cases(jobs, records, mode, self.core | (added or {}))
        for sim, name, about, _ in traces:
            steps, calls = [], 0
            cases = [
                case
                for index, case in recorded
                if owner[index] == name and case[-1]["in"]["op"] != "scene"
            ]
            for n, case in enumerate(cases):
                if n in self.omit.get(name, []):
                    continue
                for step in case:
                    made = step.pop("calls", [])
                    if made and mode != "fresh":
                        step = ({"skip": made[0] - 1 - calls} if made[0] - 1 > calls else {}) | step
                        calls = made[-1]
                    steps.append({key: value for key, value in step.items() if value != []})
            setup: Json = (
                {"rng": {"mode": mode} | ({} if mode == "fresh" else {"seed": seed})}
                if sim == "combat"
                else {}
            )
            setup |= {"experience_percent": experience} | ({"types": added} if added else {})
            write_trace(
                self.out, sim, name, about, "staged" if sim == "combat" else "called", setup, steps
            )

    def random_jobs(
        self,
        name: str,
        action: str,
        count: int,
        theme: Json | None = None,
        types: Json | None = None,
    ) -> list[Json]:
        maker = scenes.Scenes(self.rng(name), self.facts, types or self.core)
        themes = list(scenes.THEMES.values())
        return [
            job
            for _ in range(count)
            for job in maker.case(
                theme if theme is not None else maker.rng.choice([{}] * 40 + themes), action
            )
        ]

    def table(self) -> None:
        facts.write(self.facts, self.out / "wesnoth-units.json")

    def rules(self) -> None:
        traces = []
        for rule, theme in scenes.THEMES.items():
            for sim, action in (("combat", "attack"), ("predict", "predict")):
                name = f"{sim}-{rule}"
                about = f"{action.capitalize()}s among core units, chosen to exercise: {rule}."
                traces.append(
                    (
                        sim,
                        name,
                        about.replace("Predicts", "Predictions"),
                        self.random_jobs(name, action, 30, theme),
                    )
                )
        self.play(traces)

    def terrain(self) -> None:
        maker = scenes.Scenes(self.rng("terrain"), self.facts, self.core)
        one_each = {
            (t["movetype"], str(t["defense"]), str(t["compulsory"])): name
            for name, t in self.core.items()
        }
        jobs = []
        for name in one_each.values():
            simple = [code for code in maker.bases if "^" not in code]
            codes = maker.rng.sample(maker.bases, 30) + [
                maker.rng.choice(simple) + o for o in maker.rng.sample(maker.overlays, 50)
            ]
            codes += ["Exos", "Exos^Vh", "Exos^Fp", "Exos^Bs|", "Mm^Xm", "Hh^Fp"]
            jobs.append({"job": "defense", "unit": {"type": name}, "terrains": codes})
        self.play(
            [
                (
                    "combat",
                    "combat-terrain",
                    "The chance to be hit on plain and mixed terrains, for every defence table.",
                    jobs,
                )
            ]
        )

    def mixed(self) -> None:
        about = "Seeded scenes drawn from all core units, terrains, traits and states"
        for n, experience in ((1, 100), (2, 70)):
            names = f"combat-mixed-{n}", f"predict-mixed-{n}"
            self.play(
                [
                    ("combat", names[0], about + ".", self.random_jobs(names[0], "attack", 600)),
                    ("predict", names[1], about + ".", self.random_jobs(names[1], "predict", 500)),
                ],
                experience=experience,
            )

    def modes(self) -> None:
        for mode, about in (
            ("stream", "Attacks that share one stream."),
            ("reduced", "Attacks with reduced randomness."),
        ):
            self.play(
                [("combat", f"combat-{mode}", about, self.random_jobs(mode, "attack", 250))],
                mode=mode,
            )

    def invented(self) -> None:
        for n in (1, 2):
            units = workshop.invented(self.rng(f"invented {n}"), 60)
            added = self.added_types(units)
            about = (
                "Invented types that mix every kind of special, petrification and odd numbers "
                "included."
            )
            traces = [
                (
                    sim,
                    f"{sim}-invented-{n}",
                    about,
                    self.random_jobs(f"{sim} {n}", action, 300, {}, added),
                )
                for sim, action in (("combat", "attack"), ("predict", "predict"))
            ]
            self.play(traces, units=units, added=added)

    def petrify(self) -> None:
        units = workshop.gorgons(self.rng("petrify"))
        added = self.added_types(units)
        theme, about = (
            {"either": scenes.has_special("petrifies")},
            "Invented types that petrify, against core units.",
        )
        traces = [
            (
                sim,
                f"{sim}-petrify",
                about,
                self.random_jobs(f"{sim}-petrify", action, 40, theme, self.core | added),
            )
            for sim, action in (("combat", "attack"), ("predict", "predict"))
        ]
        self.play(traces, units=units, added=added)

    def sampling(self) -> None:
        rng = self.rng("sampling")
        units = workshop.giants(rng)
        added = self.added_types(units)
        jobs = []
        for a in added:
            for d in added:
                slowed = [
                    {"type": name, "status": ["slowed"] * (rng.random() < 0.4)} for name in (a, d)
                ]
                jobs += scenes.duel("predict", a, d, 0) + scenes.duel("predict", a, d, 1)
                jobs += scenes.duel("predict", slowed[0], slowed[1], rng.randrange(2))
        self.play(
            [("predict", "predict-sampling", "Where the prediction turns to sampling.", jobs)],
            units=units,
            added=added,
        )

    def dialogs(self) -> None:
        maker = scenes.Scenes(self.rng("dialogs"), self.facts, self.core)
        armed = [
            lambda t: 0 < len(t["attacks"]) < 4,
            scenes.has_special("berserk", "drains", "slow", "swarm"),
        ]
        pairs = []
        for _ in range(2500):
            units = [
                maker.unit({}, maker.rng.choice(armed), side, (5, 3 + side)) for side in (1, 2)
            ]
            pairs.append(
                scenes.duel(
                    "predict", units[0], units[1], weapon=None, light=maker.rng.choice([-25, 0, 25])
                )
            )
        records = game.run(self.root, [self.library(), *(job for pair in pairs for job in pair)])
        hiding = [
            pairs[(r["job"] - 1) // 2]
            for r in records
            if r["is"] == "predict" and dialog.hides_death(r)
        ]
        jobs = [self.library()]
        for scene, job in self.showpieces() + hiding[:40] + pairs[:70]:
            jobs += [scene, job | {"job": "dialog"}]
        omitted = self.omit.get("predict-dialog", [])
        steps = [
            step
            for n, case in enumerate(dialog.record(self.root, jobs))
            if n not in omitted
            for step in case
        ]
        about = (
            "What the Damage Calculations dialog printed; many scenes were chosen for a death "
            "that it hides."
        )
        write_trace(
            self.out,
            "predict",
            "predict-dialog",
            about,
            "staged",
            {"experience_percent": 100},
            steps,
        )

    def showpieces(self) -> list[list[Json]]:
        return [scenes.duel("predict", *pair) for pair in SHOWPIECES] if self.seed == 1 else []

    def tiny(self) -> None:
        fight = scenes.duel(
            "attack", {"type": "Spearman", "traits": ["strong"]}, "Orcish Grunt", light=25, repeat=2
        )
        odds = [job for pair in self.showpieces() for job in pair]
        self.play(
            [
                ("combat", "combat-tiny", "A strong Spearman attacks a Grunt twice by day.", fight),
                ("predict", "predict-tiny", "The predictions that the spec quotes.", odds),
            ]
        )

    def wml(self) -> None:
        rng = self.rng("wml")
        written = [{"main.cfg": text} for text in markup.SYNTAX] + markup.FOLDERS
        sets = {"wml-random": [{"main.cfg": markup.random_text(rng)} for _ in range(250)]}
        sets |= {"wml-syntax": written} if self.seed == 1 else {}
        for name, cases in sets.items():
            files = {
                f"case{n}/{path}": text
                for n, case in enumerate(cases)
                for path, text in case.items()
            }
            jobs = [
                {"job": "load", "path": f"~case{n}/main.cfg", "defines": ["EASY"]}
                for n in range(len(cases))
            ]
            steps = [
                {
                    "in": {"op": "parse", "files": case, "defines": ["EASY"]},
                    "out": {"tree": markup.recorded(record["tree"]) if "tree" in record else None},
                }
                for case, record in zip(cases, game.run(self.root, jobs, files=files), strict=True)
            ]
            write_trace(
                self.out,
                "wml",
                name,
                "Texts given to the game's preprocessor and parser.",
                "called",
                {},
                steps,
            )
        steps = []
        for text in [markup.family(rng) for _ in range(3)]:
            given = {"op": "types", "files": {"main.cfg": text}, "defines": []}
            steps.append({"in": given, "out": {"types": self.added_types(text)}})
        write_trace(
            self.out,
            "wml",
            "wml-types",
            "Unit types that inherit, loaded as an add-on.",
            "played",
            {},
            steps,
        )

    def addon(self) -> None:
        """The game's reading of a real folder of unit files, or of the core ones."""
        if not self.folder:
            records = game.run(
                self.root,
                [{"job": "load", "path": "~probe/core.cfg"}],
                files={"probe/core.cfg": facts.CORE},
            )
            units = facts.children(records[-1]["tree"], "units")[0]
            digests = {
                facts.keys(t)["id"]: markup.digest(markup.recorded(t))
                for t in facts.children(units, "unit_type")
            }
            return facts.write({"digests": dict(sorted(digests.items()))}, self.out / "core.json")
        name = self.folder.name
        files = {
            f"real/{name}/{p.relative_to(self.folder)}": p.read_text()
            for p in self.folder.rglob("*.cfg")
        }
        return facts.write(
            {"types": self.added_types(f"{{~real/{name}}}", files)}, self.out / f"{name}.json"
        )

    def save(self) -> None:
        saves.record(self.root, self.out, self.seed)

    def speed(self) -> None:
        jobs = []
        for a, d, weapon, times in (
            ("Spearman", "Orcish Grunt", 0, 20000),
            ("Elvish Shaman", "Ghost", 1, 10000),
            ("Wraith", "Elvish Fighter", 0, 10000),
            ("Dwarvish Ulfserker", "Wraith", 0, 1000),
        ):
            scene, job = scenes.duel("time", a, d, weapon)
            jobs += [scene, job | {"name": f"predict {a} / {d}", "times": times}]
        scene, job = scenes.duel("time", "Spearman", "Orcish Grunt")
        jobs += [
            scene,
            job | {"name": "attack Spearman / Orcish Grunt", "times": 500, "fight": True},
        ]
        for record in game.run(self.root, jobs):
            if record["is"] == "time":
                print(
                    f"{record['name']}: {record['seconds'] * 1e6:.1f} microseconds of "
                    "processor time"
                )


SHOWPIECES: list[tuple[str | Json, str | Json]] = [
    ("Spearman", "Orcish Grunt"),
    ("Dwarvish Ulfserker", "Orcish Grunt"),
    ("Elvish Fighter", "Vampire Bat"),
    ("Dwarvish Fighter", "Dwarvish Ulfserker"),
    ("Troll", "Dwarvish Ulfserker"),
    ({"type": "Spearman", "hp": 1}, {"type": "Orcish Grunt", "hp": 1}),
]
GROUPS = [
    "table",
    "tiny",
    "rules",
    "terrain",
    "mixed",
    "modes",
    "invented",
    "petrify",
    "sampling",
    "dialogs",
    "wml",
    "addon",
    "save",
    "speed",
]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="record", usage="record OUT_DIR [OPTION...]", description=__doc__
    )
    parser.add_argument("root", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="*", help=f"a pattern over: {' '.join(GROUPS)}")
    parser.add_argument(
        "--facts", type=Path, help="an existing fact table, to save dumping it again"
    )
    parser.add_argument("--omit", type=Path, help="JSON: for each trace, the scenes to leave out")
    parser.add_argument(
        "--addon", type=Path, help="for `addon`: a folder whose _main.cfg defines unit types"
    )
    arguments = parser.parse_args()
    groups = fnmatch.filter(GROUPS, arguments.only)
    if not groups:
        parser.error(f"no group matches {arguments.only}; there are: {', '.join(GROUPS)}")
    recorder = Recorder(arguments)
    for group in groups:
        getattr(recorder, group)()


if __name__ == "__main__":
    main()
