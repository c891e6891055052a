import base64
import functools
import json
import multiprocessing
import os
import pickle
import re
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
    assert answer.products[0].name == "silicon"
    assert answer._repr_html_().startswith("<iframe sandbox") and "&lt;svg" in answer._repr_html_()
    with pytest.raises(AttributeError, match="products"):
        _ = answer.product


def test_a_file_may_be_a_path_its_bytes_or_its_text():
    raw = SILICON.read_bytes()
    text = base64.b64encode(raw).decode()
    forms = [SILICON, str(SILICON), raw, text, f"Try this:\n{text}\n"]
    answers = [sametick.mindustry.throughput(it, ticks=600).to_dict() for it in forms]
    assert all(answer == answers[0] for answer in answers)


def test_a_folder_may_be_a_dict(monkeypatch):
    monkeypatch.chdir(ROOT / "golden/freeciv/data")
    folder = Path("orchard")
    files = {path.name: path.read_text() for path in folder.iterdir()}
    grow = functools.partial(sametick.freeciv.grow, surplus=4, until=2)
    assert grow({"orchard": files}).to_dict() == grow(folder).to_dict()
    # Without its name, the folder is called after the field, and cannot include its own files.
    with pytest.raises(sametick.InvalidInputError, match=r"ruleset/effects\.ruleset:19"):
        grow(files)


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


def test_a_list_may_be_any_iterable():
    expected = sametick.nethack.speed(["10", "11"]).to_dict()
    assert sametick.nethack.speed(range(10, 12)).to_dict() == expected
    with pytest.raises(sametick.MalformedError, match="object"):
        sametick.nethack.speed(object())


def test_an_answer_survives_a_pickle():
    answer = sametick.nethack.speed("fox")
    twin = pickle.loads(pickle.dumps(answer))
    for render in ["to_dict", "to_text", "to_html", "to_csv"]:
        assert getattr(twin, render)() == getattr(answer, render)()


def spread_over_threads():
    return sametick.mindustry.throughput(SILICON, ticks=600, orders=4).to_dict()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only a fork loses its threads")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_answers_after_its_parent_has_used_threads():
    expected = spread_over_threads()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(spread_over_threads).get(timeout=120) == expected


@pytest.mark.parametrize("page", ["README.md", "python/README.md", "docs/python.md"])
def test_the_manuals_python_runs(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```python\n(.*?)```", Path(page).read_text("utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})
