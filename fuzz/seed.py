"""Fills fuzz/corpus with starting inputs, made from the repository's own files."""

from __future__ import annotations

import base64
import gzip
import hashlib
import json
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
            add("schematic", schematic[4:5] + zlib.decompress(schematic[5:]))
    site = json.loads(header)["setup"].get("site", {})
    for lines in site.get("programs", {}).values():
        add("action-lines", "\n".join(lines).encode())


def main() -> None:
    for trace in ROOT.glob("traces/*/*.jsonl*"):
        add_trace(trace)
    copied = {
        "scenario": ["golden/*/*.toml", "sims/*/scenarios/*.toml"],
        "route": ["golden/openttd/routes/*.toml"],
        "rooms": ["golden/nethack/*.map"],
        "darklands-toml": ["sims/darklands/examples/*.toml"],
    }
    for target, patterns in copied.items():
        for path in (path for pattern in patterns for path in ROOT.glob(pattern)):
            add(target, path.read_bytes())
    for index, path in enumerate(sorted(ROOT.glob("golden/freeciv/data/orchard/*"))):
        add("section-file", bytes([index]) + path.read_bytes())
    add("settings", b"[economy]\nfeeder_payment_share = 75\ninflation = true\n")
    add("rooms", b"3,2,9,5\n20,3,26,7\n")


if __name__ == "__main__":
    main()
