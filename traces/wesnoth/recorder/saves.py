"""Lets the computer play both sides of a multiplayer game, saves it, and asks the loaded game
about its units.
"""

import contextlib
import gzip
import shutil
import tempfile
from pathlib import Path

import facts
import fights
import game

MAPS = ["multiplayer_Den_of_Onis", "multiplayer_The_Freelands"]
TURN = 7

PLUGIN = """
return function()
	local saved
	while true do
		local _, context, info = coroutine.yield()
		if info.name == "Game" and info.turn().turn >= %d then
			if saved then std_print("@done") else context.save_game { filename = "played" } end
			saved = true
		end
	end
end
"""

PRELOAD = """[event]
name=preload
[lua]
code="wesnoth.dofile '~add-ons/probe/probe.lua' probe()"
[/lua]
[/event]
[/snapshot]"""


def record(root: Path, out: Path, seed: int) -> None:
    scenario = MAPS[(seed - 1) % len(MAPS)]
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "user").mkdir()
        (home / "user/preferences").write_text('login="player"\n')
        (home / "save.lua").write_text(PLUGIN % TURN)
        arguments = [
            "--nogui",
            "--plugin",
            "/tmp/save.lua",
            "--multiplayer",
            "--scenario",
            scenario,
            "--era",
            "era_default",
        ]
        game.collect(
            game.launch(
                root, home, seed, [*arguments, "--controller", "1:ai", "--controller", "2:ai"]
            ),
            400,
        )
        saved = gzip.decompress(next((home / "user/saves").glob("played*")).read_bytes())
        (home / "user/saves/asked").write_text(saved.decode().replace("[/snapshot]", PRELOAD))
        addon = home / "user/data/add-ons/probe"
        addon.mkdir(parents=True)
        shutil.copy(game.HERE / "probe.lua", addon)
        (addon / "jobs.lua").write_text('return {{job = "survey"}}')
        (home / "idle.lua").write_text("return function() end")
        *predictions, survey = game.collect(
            game.launch(
                root, home, seed, ["--nogui", "--plugin", "/tmp/idle.lua", "--load", "asked"]
            ),
            200,
        )
    name = scenario.removeprefix("multiplayer_") + f"-turn-{survey['turn']}"
    (out / f"{name}.gz").write_bytes(gzip.compress(saved, mtime=0))
    units = {
        u["id"]: fights.state(u) | {key: u[key] for key in ("x", "y", "terrain", "traits")}
        for u in survey["units"]
    }
    odds = {}
    for p in predictions:
        with contextlib.suppress(fights.NearEdge):
            odds[f"{p['job'][0]} > {p['job'][1]} > {p['weapon'] - 1}"] = {
                who: fights.odds(p[who]) for who in ("attacker", "defender")
            }
    facts.write(
        {"turn": survey["turn"], "light": survey["light"], "units": units, "predictions": odds},
        out / f"{name}.json",
    )
