"""Turns the probe's records into the steps of `wesnoth.combat` and `wesnoth.predict`."""

import contextlib
import math

from game import Json

STEP, AVERAGE_STEP, MARGIN = 2**30, 2**20, 0.001


class NearEdge(Exception):
    """A number lies too near the middle between two recorded integers."""


def scaled(value: float, step: int = STEP) -> int:
    if abs(value * step % 1 - 0.5) < MARGIN:
        raise NearEdge
    return math.floor(value * step + 0.5)


def state(unit: Json) -> Json:
    return {
        key: unit[key]
        for key in ("type", "variation", "side", "hp", "max_hp", "xp", "max_xp", "status")
    }


def at(units: list[Json], wanted: Json) -> Json | None:
    return next((u for u in units if (u["x"], u["y"]) == (wanted["x"], wanted["y"])), None)


def scene_step(job: Json, record: Json) -> Json:
    units, seen = [], []
    for wanted in job["units"]:
        unit = at(record["units"], wanted)
        assert unit
        given = {
            key: wanted[key]
            for key in ("type", "variation", "side", "x", "y", "terrain", "traits")
            if key in wanted
        }
        given |= {"hp": unit["hp"]} if unit["hp"] != unit["max_hp"] else {}
        given |= {key: unit[key] for key in ("xp", "status") if unit[key]}
        units.append(given)
        seen.append([unit["max_hp"], unit["max_xp"]])
    return {"in": {"op": "scene", "light": job["light"], "units": units}, "out": {"limits": seen}}


def numbers(weapon: Json) -> Json:
    if not weapon["number"]:
        return {"weapon": None}
    return {
        "weapon": weapon["number"] - 1,
        "chance": weapon["chance_to_hit"],
        "damage": weapon["damage"],
        "strikes": weapon["num_blows"],
    }


def operation(op: str, job: Json, record: Json) -> Json:
    given = {"op": op, "attacker": int(job["attacker"][1:]), "defender": int(job["defender"][1:])}
    for key in ("weapon", "answer"):
        if key in record:
            given[key] = record[key] - 1
    return given


def odds(side: Json) -> Json:
    chances = side["odds"]
    result = numbers(side["weapon"])
    result["hp"] = [
        [hp, scaled(chance)] for hp, chance in enumerate(chances["hp_chance"]) if scaled(chance)
    ]
    result["average_hp"] = scaled(chances["average_hp"], AVERAGE_STEP)
    return result | {key: scaled(chances[key]) for key in ("untouched", "poisoned", "slowed")}


def predict_step(job: Json, record: Json) -> Json:
    step = {"in": operation("predict", job, record)}
    if record["repeatable"]:
        return step | {
            "out": {
                "sampled": False,
                "attacker": odds(record["attacker"]),
                "defender": odds(record["defender"]),
            }
        }
    for who in ("attacker", "defender"):
        assert all(abs(p * 5000 - round(p * 5000)) < 1e-6 for p in record[who]["odds"]["hp_chance"])
    return step | {"out": {"sampled": True}}


def bounds(mode: str, weapon: Json, count: int) -> list[int]:
    """The bounds of the draws that come before one strike. The game logs only raw outputs."""
    if mode != "reduced":
        assert count == 1
        return [100]
    rounding = [100] if weapon["chance_to_hit"] * weapon["num_blows"] % 100 else []
    return (rounding + list(range(weapon["num_blows"], 0, -1)))[:count]


def attack_step(job: Json, scene: Json, records: list[Json], mode: str, types: Json) -> Json:
    begin, end = records[0], records[-1]
    given = operation("attack", job, begin)
    draws, strikes, waiting, choices = [], [], [], []
    current = {u["id"]: u for u in scene["now"]}
    for record in records[1:-1]:
        if record["is"] == "pull":
            waiting.append(record["raw"])
            if mode == "fresh":
                assert given.setdefault("seed", record["seed"]) == record["seed"]
        elif record["is"] == "strike":
            assert record["answer"] == begin["defender"].get("name", "none")
            limits = bounds(mode, begin[record["by"]], len(waiting))
            draws += [[bound, raw % bound] for bound, raw in zip(limits, waiting, strict=True)]
            strikes.append([record["by"][0], record.get("damage")])
            waiting = []
        elif record["is"] == "advanced":
            before = current[record["id"]]
            facts = types[before["type"]]
            if (
                len(
                    (facts | facts.get("variations", {}).get(before["variation"], {}))[
                        "advances_to"
                    ]
                )
                > 1
            ):
                choices.append(record["type"])
            current[record["id"]] = record
    assert not waiting
    if choices:
        given["choices"] = choices
    scene["now"] = end["units"]
    fighters = [at(end["units"], scene["units"][given[who]]) for who in ("attacker", "defender")]
    after = [state(unit) if unit else None for unit in fighters]
    out = {
        "attacker": numbers(begin["attacker"]),
        "defender": numbers(begin["defender"]),
        "strikes": strikes,
        "after": after,
    }
    return {
        "in": given,
        "draws": draws,
        "out": out,
        "calls": [r["call"] for r in records if r["is"] == "pull"],
    }


def cases(
    jobs: list[Json], records: list[Json], mode: str, types: Json
) -> list[tuple[int, list[Json]]]:
    """Groups the steps by scene. Each group is (index of the scene's job, steps)."""
    result, fight = [], None
    for record in records:
        if record["is"] == "scene":
            job = jobs[record["job"]]
            scene = {"units": job["units"], "now": record["units"]}
            result.append((record["job"], [scene_step(job, record)]))
        elif record["is"] == "predict":
            with contextlib.suppress(NearEdge):
                result[-1][1].append(predict_step(jobs[record["job"]], record))
        elif record["is"] == "defense":
            job = jobs[record["job"]]
            given = {"op": "defense", "unit": job["unit"], "terrains": job["terrains"]}
            result.append((record["job"], [{"in": given, "out": {"chances": record["chances"]}}]))
        elif record["is"] == "begin":
            fight = [record]
        elif fight:
            fight.append(record)
            if record["is"] == "end":
                result[-1][1].append(attack_step(jobs[fight[0]["job"]], scene, fight, mode, types))
                fight = None
    return result
