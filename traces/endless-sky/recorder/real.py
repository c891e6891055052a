"""Asks the game about its own data files.

usage: real.py PROBE DATA pilot OUT_FILE            plays a new pilot for ten months and saves it
       real.py PROBE DATA answers PILOT OUT [PART]  writes the JSON answers; PART picks the planets
       real.py PROBE DATA facts OUT_FILE            lists the conditions that the game computes
       real.py PROBE DATA time PILOT                times the offer check
DATA is the game's whole `data` folder.
"""

import datetime
import json
import pathlib
import random
import re
import sys

from game import ORIGINAL, Game, Json

MISSION_FILES = [
    "human/jobs.txt",
    "human/dirt belt jobs.txt",
    "human/frontier jobs.txt",
    "human/south jobs.txt",
    "human/intro missions.txt",
    "human/free worlds 0 prologue.txt",
    "human/campaign events.txt",
]
HUMAN = {"Republic", "Free Worlds", "Syndicate", "Neutral", "Independent", "Pirate"}
IN_FLIGHT = re.compile(r"^\t(boarding|assisting|entering|transition)\b", re.M)
MORE_DRAWS = re.compile(r"^\t(npc\b|waypoint$|stopover$)", re.M)

probe, folder, task, *rest = sys.argv[1:]
data = pathlib.Path(folder)
missions = {}
for file in MISSION_FILES:
    for name, body in re.findall(
        r'^mission "(.*)"\n((?:[\t#].*\n|\n)*)', (data / file).read_text(), re.M
    ):
        if not IN_FLIGHT.search(body):
            missions[name] = body
missions = dict(sorted(missions.items()))


def start() -> Game:
    return Game(
        probe, {f"data/{p.relative_to(data)}": p.read_text() for p in sorted(data.rglob("*.txt"))}
    )


def new_pilot(game: Game) -> None:
    game.call("new_pilot", "Ada", "Example", "Shuttle", "Steady Hand")
    game.call("seed", 1)


def day(date: list[int]) -> datetime.date:
    return datetime.date(*reversed(date))


def write(path: str | pathlib.Path, content: Json, key: str = "answers") -> None:
    """JSON with one line for each item of its main list."""
    rows = ",\n".join(json.dumps(row, ensure_ascii=False) for row in content.pop(key))
    head = json.dumps({"original": {k: ORIGINAL[k] for k in ("game", "version")}, **content})
    pathlib.Path(path).write_text(f'{head[:-1]}, "{key}": [\n{rows}\n]}}\n')


def play(game: Game) -> str:
    new_pilot(game)
    galaxy = game.ask("galaxy")
    links = {s["name"]: s["links"] for s in galaxy["systems"]}
    home = {p["name"]: p["system"] for p in galaxy["planets"]}
    here = "Rutilicus"
    game.call("resume")
    while True:
        state = game.ask("state")
        for job in sorted(state["jobs"], key=lambda j: -j["payment"] / (j["jumps"] + 2)):
            if (
                job["name"] in missions
                and not MORE_DRAWS.search(missions[job["name"]])
                and len(state["active"]) < 3
            ):
                game.call("accept_job", job["name"])
                state = game.ask("state")
        if day(state["date"]) > datetime.date(3014, 9, 20):
            return game.save()
        planet = state["active"][0]["destination"] if state["active"] else "New Boston"
        routes: dict[str, list[str]] = {here: []}
        for system in (queue := [here]):
            for other in links[system]:
                if other not in routes:
                    routes[other] = [*routes[system], other]
                    queue.append(other)
        game.call("take_off")
        for here in routes[home[planet]]:
            game.call("jump", here)
        game.call("land", planet)


def answers(game: Game, pilot: str, out: pathlib.Path, part: int) -> None:
    new_pilot(game)
    today = day(game.ask("state")["date"])
    planets = game.ask("galaxy")["planets"]
    human = [
        p["name"]
        for p in planets
        if p["government"] in HUMAN and p["name"] not in ("New Boston", "Earth")
    ]
    other = [p["name"] for p in planets if p["government"] not in HUMAN]
    for names in human, other:
        random.Random(1).shuffle(names)
    chosen = ["New Boston", "Earth"] * (part == 0) + human[36 * part :][:36] + other[4 * part :][:4]
    sources = {planet: game.ask("sources", planet, *missions)["missions"] for planet in chosen}
    write(
        out / "sources.json",
        {
            "missions": list(missions),
            "answers": [{"planet": p, "missions": m} for p, m in sources.items()],
        },
    )

    rows, pick = [], random.Random(part)
    for planet in chosen[:20]:
        game.call("teleport", planet)
        plain = [
            m
            for m in sources[planet]
            if not MORE_DRAWS.search(missions[m]) and "\n\tdestination" in missions[m]
        ]
        for name in dict.fromkeys(
            ["Cargo [0]"] * (planet == "New Boston") + pick.sample(plain, min(3, len(plain)))
        ):
            made = game.ask("destinations", name)["destinations"]
            load = {k: made[0][k] for k in ("tons", "passengers")} if made else {}
            rows.append(
                {
                    "mission": name,
                    "planet": planet,
                    **load,
                    "destinations": [
                        [
                            m["destination"],
                            m["jumps"],
                            m["payment"],
                            m["deadline"] and (day(m["deadline"]) - today).days,
                        ]
                        for m in made
                    ],
                }
            )
    write(
        out / "destinations.json",
        {"columns": ["planet", "jumps", "payment", "days"], "answers": rows},
    )

    game.load_pilot(pilot)
    state = game.ask("state")
    saved = re.findall(r'^planet "?([^"\n]*)', pilot, re.M)[0]
    rows = []
    for planet in dict.fromkeys([saved] * (part == 0) + chosen[:12]):
        game.call("teleport", planet)
        row: Json = {
            "planet": planet,
            "passes": [],
            "stopped": {"to offer": [], "to fail": [], "later": []},
            "derived": {},
        }
        for name in missions:
            gates = game.ask("gates", name)
            if gates["source"]:
                row["derived"].update(gates["derived"])
                gate = (
                    "to offer"
                    if not gates["to_offer"]
                    else "to fail"
                    if gates["to_fail"]
                    else "later"
                )
                (row["passes"] if gates["passes"] else row["stopped"][gate]).append(name)
        rows.append({**row, "derived": dict(sorted(row["derived"].items()))})
    write(out / "pilot.json", {**({"loaded": state} if part == 0 else {}), "answers": rows})


game = start()
if task == "pilot":
    pathlib.Path(rest[0]).write_text(play(game))
elif task == "answers":
    answers(
        game,
        pathlib.Path(rest[0]).read_text(),
        pathlib.Path(rest[1]),
        int(rest[2]) if rest[2:] else 0,
    )
elif task == "facts":
    new_pilot(game)
    write(rest[0], {"conditions": game.ask("derived")["derived"]}, "conditions")
else:
    game.load_pilot(pathlib.Path(rest[0]).read_text())
    game.call("teleport", "New Boston")
    print(game.ask("time", 50))
game.close()
