"""Fills fuzz/corpus with starting inputs, made from the traces and scenarios."""

from __future__ import annotations

import base64
import gzip
import hashlib
import json
import lzma
import re
import zlib
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LARGEST = 8000


def add(target: str, content: bytes) -> None:
    if len(content) <= LARGEST:
        folder = ROOT / "fuzz" / "corpus" / target
        folder.mkdir(parents=True, exist_ok=True)
        (folder / hashlib.sha1(content).hexdigest()).write_bytes(content)


def add_trace(path: Path) -> None:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    header, *steps = content.splitlines()[:-1][:4]
    add("trace", b"\n".join([header, *steps, b""]))
    requests = [json.dumps({"in": json.loads(step)["in"]}).encode() for step in steps]
    add("protocol", b"\n".join([header, *requests, b'{"save":true}\n']))
    for encoded in re.findall(rb'"base64":"([^"]*)"', content):
        with suppress(ValueError, zlib.error):
            schematic = base64.b64decode(encoded)
            add("mindustry.read.schematic-body", schematic[4:5] + zlib.decompress(schematic[5:]))


def main() -> None:
    for trace in ROOT.glob("traces/*/*.jsonl*"):
        add_trace(trace)
    for pattern in ["golden/*/*.toml", "sims/*/scenarios/*.toml"]:
        for path in ROOT.glob(pattern):
            add("scenario", path.read_bytes())
    for program in ROOT.glob("sims/mindustry/examples/*.mlog"):
        add("mindustry.read.mlog", program.read_bytes())
    save = (ROOT / "sims/openttd/data/example.sav").read_bytes()
    add("openttd.read.save-body", lzma.decompress(save[8:]))
    for name, reader in [("init", "building"), ("postload", "postload")]:
        for path in ROOT.glob(f"golden/widelands/**/{name}.lua"):
            add(f"widelands.read.{reader}", path.read_bytes())


if __name__ == "__main__":
    main()
