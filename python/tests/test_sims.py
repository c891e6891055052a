import copy
import json
import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import sametick
from sametick import mindustry, wesnoth

ROOT = Path(__file__).parents[2]


def example_trace(name):
    program = [sys.executable, "-m", "sametick"]
    scenario = subprocess.check_output([*program, "example", name])
    trace = subprocess.check_output([*program, "run", "-", "--trace", "-"], input=scenario)
    header, *steps, _ = map(json.loads, trace.splitlines())
    return header, steps


@pytest.mark.parametrize("name", sametick.sims())
def test_each_sim_steps_as_its_trace_through_copies_and_pickles(name):
    header, steps = example_trace(name)
    sim = sametick.Sim(name, header["setup"])
    for number, step in enumerate(steps[:12]):
        sim = pickle.loads(pickle.dumps(sim)) if number % 2 else copy.deepcopy(sim)
        reply = sim.step(step["in"], skip=step.get("skip", 0))
        assert reply["draws"] == step.get("draws", [])
        assert {key: reply["out"][key] for key in step.get("out", {})} == step.get("out", {})


def test_a_refused_step_changes_nothing():
    sim = sametick.Sim("openttd.packets", {"rng": {"seed": 1}}, max_work=1_000_000)
    before = sim.snapshot()
    endless = []
    endless.append(endless)
    for op, error in [
        ({"op": "split", "index": 3, "amount": 1}, sametick.InvalidInputError),
        ({"op": "random", "cuont": 1}, sametick.MalformedError),
        ({"op": "random", "count": 10**9}, sametick.OverBudgetError),
        ({"op": "random", "count": endless}, sametick.MalformedError),
        ({"op": "random", "count": {1}}, sametick.MalformedError),
    ]:
        with pytest.raises(error):
            sim.step(op)
    assert sim.snapshot() == before


def busy_world():
    world = mindustry.World(40, 3)
    world.place("item-source", 0, 0, config="sand")
    for x in range(1, 39):
        world.place("router" if x % 2 else "conveyor", x, 0)
    world.place("item-void", 39, 0)
    return world


@pytest.mark.parametrize(
    "long_call",
    [
        lambda: busy_world().advance(10**12),
        lambda: sametick.Sim.resume(busy_world().snapshot(), max_work=10**15).step(
            {"op": "advance", "ticks": 10**12}
        ),
        lambda: sametick.nethack.corridors(seeds=10**7, max_work=10**15),
    ],
)
def test_a_long_call_lets_other_threads_run_and_answers_ctrl_c(long_call):
    def interrupt():
        time.sleep(0.2)
        signal.raise_signal(signal.SIGINT)

    # A shell starts a background job with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        long_call()


def test_a_world_survives_a_pickle_and_its_text():
    world = busy_world()
    world.advance(600)
    twin = pickle.loads(pickle.dumps(world))
    for each in (world, twin):
        each.advance(3000)
    assert twin.delivered() == world.delivered() and world.delivered()["sand"] > 0

    pasted = mindustry.World(40, 3)
    assert pasted.paste(world.to_text()) == []
    pasted.advance(3600)
    assert pasted.delivered() == world.delivered()
    with pytest.raises(sametick.InvalidInputError, match="did you mean `router`"):
        world.place("ruoter", 1, 1)


def test_the_predictor_tells_the_truth_from_the_games_figure():
    predictor = wesnoth.Predictor()
    ulfserker, grunt = wesnoth.Unit("Dwarvish Ulfserker"), wesnoth.Unit("Orcish Grunt")
    true, _ = predictor.odds(ulfserker, grunt)
    predicted, _ = predictor.predict(ulfserker, grunt)
    assert true.dies == true.hp[0] != predicted.dies
    assert sum(true.hp.values()) == pytest.approx(1)
    assert predictor.odds(ulfserker, grunt.with_hp(1))[0].dies < true.dies


def test_the_layout_search_ends_with_text_for_the_game():
    printed = subprocess.check_output([sys.executable, ROOT / "python/examples/layout_search.py"])
    *found, text = printed.decode().splitlines()
    claimed = float(found[-1].split(": ")[1].split()[0])
    product = mindustry.throughput(text, ticks=7200).products[0]
    assert (product.name, product.settled_per_second) == ("graphite", pytest.approx(claimed, 0.03))


def test_a_world_is_the_sim_of_its_snapshot():
    world = busy_world()
    sim = sametick.Sim.resume(world.snapshot())
    world.advance(2000)
    out = sim.step({"op": "advance", "ticks": 2000}, observe=["delivered", "time"])["out"]
    assert dict(out["delivered"][0]["totals"]) == world.delivered()
    assert out["time"] == world.time == 2000
    assert mindustry.World.resume(sim.snapshot()).snapshot() == world.snapshot()


def test_a_world_is_edited_and_inspected():
    world = mindustry.World(8, 8, logic={"seed": 1})
    world.place("conveyor", 0, 0)
    world.place("container", 0, 1)
    assert (
        world.apply({"op": "insert", "x": 0, "y": 0, "item": "lead", "amount": 2})["accepted"] == 2
    )
    assert world.contents(0, 0) == {"lead": 2}
    world.rotate(0, 0)
    world.advance(300)
    assert (world.contents(0, 0), world.contents(1, 2)) == ({}, {"lead": 2})

    world.place("message", 5, 5)
    world.configure(5, 5, {"text": "hello"})
    assert "hello" in str(world.apply({"op": "advance", "ticks": 0}, observe=["logic"]))
    world.remove(1, 1)
    assert (world.block_at(0, 0), world.block_at(0, 1)) == ("conveyor", None)


def test_a_refused_edit_changes_nothing():
    world = busy_world()
    before = world.snapshot()
    for edit, cause in [
        (lambda: world.place("conveyor", 1, 0), "taken by `router`"),
        (lambda: world.place("conveyor", 1, 1, config="sand"), "configured with nothing"),
        (lambda: world.paste(world.to_text(), 1, 1), "does not fit"),
        (lambda: world.paste("hello"), "base64"),
        (lambda: world.contents(5, 2), "no building"),
    ]:
        with pytest.raises(sametick.InvalidInputError, match=cause):
            edit()
    assert world.snapshot() == before


def test_a_unit_keeps_its_traits_and_statuses_through_a_pickle():
    elf = wesnoth.Unit("Elvish Fighter", traits=["strong"], hp=9, statuses=["slowed"])
    grunt = wesnoth.Unit("Orcish Grunt")
    predictor, twin = pickle.loads(pickle.dumps((wesnoth.Predictor(), elf)))
    assert predictor.odds(twin, grunt, 0)[1].hp == predictor.odds(elf, grunt, 0)[1].hp
    # A slowed, strong fighter deals 3 with each of 4 strikes.
    assert min(predictor.odds(elf, grunt, 0)[1].hp) == grunt.max_hp - 12
