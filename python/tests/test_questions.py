import base64
import json
import subprocess
import sys
from pathlib import Path

import pytest

import sametick
from sametick import _native, _questions

ROOT = Path(__file__).parents[2]
SILICON = ROOT / "golden/mindustry/silicon.msch"
QUESTIONS = [
    (game, question)
    for game in _native.game_names()
    for question in _questions.describe(game)["questions"]
    if not question["is_timed"]
]


def command(*words, stdin=""):
    program = Path(sys.executable).with_name("sametick")
    return subprocess.run([program, *words], input=stdin, capture_output=True, text=True)


def content(file):
    return file["text"].encode() if "text" in file else base64.b64decode(file["base64"])


def on_disk(spelling, folder):
    """Saves a file or folder of an example, and gives its path."""
    if isinstance(spelling, list):
        return [on_disk(one, folder) for one in spelling]
    if not isinstance(spelling, dict):
        return spelling
    path = folder / spelling["name"]
    for name, file in spelling.get("files", {"": spelling}).items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content(file))
    return path.relative_to(folder)


@pytest.mark.parametrize(("game", "question"), QUESTIONS, ids=lambda it: str(it)[:40])
def test_each_example_gets_the_commands_answer(game, question, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = command("example", game, question["name"], "--json").stdout
    given = json.loads(line)["question"]
    arguments = {_questions.python_name(key): on_disk(it, tmp_path) for key, it in given.items()}
    module = getattr(sametick, _questions.python_name(game))
    answer = getattr(module, _questions.python_name(question["name"]))(**arguments)
    assert answer.to_dict() == json.loads(command("serve", stdin=line).stdout)["answer"]


def test_an_answer_has_attributes_text_and_a_picture():
    answer = sametick.mindustry.throughput(SILICON, ticks=3600)
    words = ["mindustry", "throughput", SILICON, "--ticks", "3600"]
    assert answer.to_dict() == json.loads(command(*words, "--json").stdout)
    assert str(answer) == command(*words).stdout
    assert answer.to_html() == command(*words, "--html", "-").stdout
    assert answer.products[0].thing == "silicon"
    assert answer._repr_html_().startswith("<iframe sandbox") and "&lt;svg" in answer._repr_html_()
    with pytest.raises(AttributeError, match="products"):
        _ = answer.product


def test_a_file_may_be_a_path_its_bytes_or_its_text():
    raw = SILICON.read_bytes()
    text = base64.b64encode(raw).decode()
    forms = [SILICON, str(SILICON), raw, text, f"Try this:\n{text}\n"]
    answers = [sametick.mindustry.throughput(it, ticks=600).to_dict() for it in forms]
    assert all(answer == answers[0] for answer in answers)


def test_a_folder_may_be_a_dict():
    folder = ROOT / "golden/widelands/sourdough.wad/bakery"
    files = {"init.lua": (folder / "init.lua").read_text()}
    assert sametick.widelands.site(files).cycle_ms == sametick.widelands.site(folder).cycle_ms


def test_errors_are_typed_and_have_the_commands_message():
    with pytest.raises(sametick.InvalidInputError) as raised:
        sametick.nethack.speed("soldeir ant")
    assert command("nethack", "speed", "soldeir ant").stderr == f"error: {raised.value}\n"
    with pytest.raises(sametick.MalformedError, match="--gap"):
        sametick.nethack.speed("fox", gap=-1)
    with pytest.raises(sametick.OverBudgetError):
        sametick.nethack.speed("fox", max_work=1)
    with pytest.raises(sametick.InvalidInputError, match=r"nowhere\.json"):
        sametick.nethack.speed("fox", species="nowhere.json")
    with pytest.raises(TypeError, match="burdn"):
        sametick.nethack.speed("fox", burdn="stressed")
