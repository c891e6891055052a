"""Stations, vehicles, industries and subsidies of a running game, as trace JSON."""

import ctypes as c

from . import game
from .game import Json
from .native import function, i64, symbol, u8, u16, u32, u64

VEHICLE_KINDS = ["train", "road", "ship", "aircraft"]
UNLOAD_ORDERS = {0: "accepted", 1: "all", 2: "transfer", 4: "none"}
LOAD_ORDERS = {0: "available", 2: "full", 3: "full_any", 4: "none"}
_TILES = symbol("_ZN4Tile10base_tilesE")
_MAP_WIDTH = symbol("_ZN3Map6size_xE")
_platform_length = function(
    "_ZNK7Station17GetPlatformLengthEN10StrongType7TypedefIj12TileIndexTag"
    "JNS0_7CompareENS0_7IntegerENS0_10CompatibleIiEENS5_IlEEEEE"
)


def _owner(at: int) -> int | None:
    return None if u8(at) == 0xFF else u8(at)


class Station:
    def __init__(self, at: int, carried: set[int]) -> None:
        self.at, self.id, self.carried = at, u16(at + 8), carried
        self.owner_at, self.always_at = at + 0x78, at + 0x7A8
        self.cargoes = game.cargoes()

    def status_at(self, slot: int) -> int:
        return self.at + 0x1B0 + 24 * slot

    def pile_at(self, slot: int) -> int:
        """Zero while the game keeps no list for the cargo."""
        return u64(self.at + 0x1B8 + 24 * slot)

    def acceptance_key(self) -> tuple[bytes, int]:
        return c.string_at(self.status_at(0), 24 * 12)[::24], u64(self.always_at)

    def acceptance(self) -> Json:
        return {
            "accepts": [
                name for name, slot in self.cargoes.items() if u8(self.status_at(slot)) & 1
            ],
            "always_accepts": [
                name for name, slot in self.cargoes.items() if u64(self.always_at) >> slot & 1
            ],
        }

    def towns(self) -> list[int]:
        """Towns with a house in the catchment area."""
        corner, width, height = u32(self.at + 0x158), u16(self.at + 0x15C), u16(self.at + 0x15E)
        found = set()
        for i in range(width * height):
            tile = u64(_TILES) + 8 * (corner + i % width + i // width * u32(_MAP_WIDTH))
            if u8(u64(self.at + 0x160) + i // 8) >> i % 8 & 1 and u8(tile) >> 4 == 3:
                found.add(u16(tile + 2))
        return sorted(found)

    def setup(self) -> Json:
        near = [u16(u64(node + 0x28)) for node in game.tree(self.at + 0x7B8)]
        return {
            "id": self.id,
            "owner": u8(self.owner_at),
            "airport": u32(self.at + 0x120) != game.NONE32,
            **self.acceptance(),
            "industries": near,
            "towns": self.towns(),
        }

    def observe(self) -> Json:
        piles = {
            name: self.pile_at(slot) for name, slot in self.cargoes.items() if slot in self.carried
        }
        return {name: game.pile(at) if at else [] for name, at in piles.items()}


class Vehicle:
    """A whole consist; `parts` are its members that can carry cargo."""

    def __init__(self, at: int) -> None:
        self.at, self.id, self.kind = at, u32(at + 0x54), VEHICLE_KINDS[u8(at + 0x58)]
        self.order_at, self.profit_at = at + 0x199, at + 0x90
        self.parts: list[int] = []
        self.units = 0
        while at:
            self.units += 1
            if u16(at + 0x18A):
                self.parts.append(at)
            at = u64(at + 0x60)

    def station(self) -> int | None:
        return u16(self.at + 0x138) if u8(self.at + 0x198) & 0xF == 3 else None

    def finished(self) -> bool:
        return bool(u16(self.at + 0x50) & 1)

    def setup(self) -> Json:
        parts = [
            {
                "cargo": game.label(u8(p + 0x188)),
                "capacity": u16(p + 0x18A),
                "load_amount": game.load_amount(p) & game.NONE32,
                "age_period": u16(p + 0x1CA),
                "age_counter": u16(p + 0x18E),
            }
            for p in self.parts
        ]
        return {
            "id": self.id,
            "kind": self.kind,
            "owner": u8(self.at + 0x119),
            "units": self.units,
            "parts": parts,
        }

    def arrival(self, station: Station) -> Json:
        op = {
            "op": "arrive",
            "vehicle": self.id,
            "station": station.id,
            "tiles": [game.xy(function(u64(u64(p) + 0xA8))(p) & game.NONE32) for p in self.parts],
            "unload": UNLOAD_ORDERS[u8(self.order_at) & 7],
            "load": LOAD_ORDERS[u8(self.order_at) >> 4 & 7],
        }
        if self.kind == "train":
            length = u16(function("_ZN7Vehicle21GetGroundVehicleCacheEv")(self.at) + 0x18)
            overhang = length - 16 * (
                _platform_length(station.at, u32(self.at + 0x88)) & game.NONE32
            )
            if overhang > 0:
                op["overhang"] = overhang
        return op

    def observe(self) -> Json:
        parts = [
            {
                **{
                    name: u32(p + 0x178 + 4 * i)
                    for i, name in enumerate(("transfer", "deliver", "keep", "reserved"))
                },
                "packets": [game.packet(at) for at in game.linked(p + 0x158)],
            }
            for p in self.parts
        ]
        at = u64(self.at + 0xA8)
        return {"station": self.station(), "bill": bill(at) if at else None, "parts": parts}

    def wait(self) -> int:
        return u16(self.at + 0x194)


def bill(at: int) -> Json:
    return {"income": i64(at + 0x10), "delivery": i64(at + 0x18), "transfer": i64(at + 0x20)}


def multiplier_at(industry_type: int, taken: int, made: int) -> int:
    return game.industry_spec(industry_type) + 0x5A + 32 * taken + 2 * made


class Industry:
    def __init__(self, at: int) -> None:
        self.at, self.id, self.type, self.supplier_at = at, u16(at), u8(at + 0x5C), at + 0xC2
        self.inputs = {
            i: a for i, a in enumerate(range(u64(at + 0x40), u64(at + 0x48), 0x18)) if u8(a) != 0xFF
        }
        self.outputs = {
            i: a for i, a in enumerate(range(u64(at + 0x28), u64(at + 0x30), 0xFA)) if u8(a) != 0xFF
        }

    def supplier(self) -> int | None:
        return _owner(self.supplier_at)

    def observe(self) -> Json:
        return {
            "stock": [u16(a + 2) for a in self.inputs.values()],
            "output": [u16(a + 2) for a in self.outputs.values()],
        }

    def setup(self) -> Json:
        return {
            "id": self.id,
            "inputs": [game.label(u8(a)) for a in self.inputs.values()],
            "outputs": [game.label(u8(a)) for a in self.outputs.values()],
            "multipliers": [
                [u16(multiplier_at(self.type, i, o)) for o in self.outputs] for i in self.inputs
            ],
            "exclusive_supplier": self.supplier(),
            **self.observe(),
        }


def subsidies() -> dict[int, Json]:
    return {
        i: {
            "cargo": game.label(u8(s + 2)),
            "from": game.source(s + 8),
            "to": game.source(s + 0xC),
            "company": _owner(s + 6),
        }
        for i, s in game.pool("_subsidy_pool").items()
    }


def industry_table(climate: str) -> list[Json]:
    """Industry types of the running game's climate."""
    result = []
    for number in range(37):
        spec = game.industry_spec(number)
        if u8(spec + 0x25B) >> game.CLIMATES.index(climate) & 1:
            inputs = [i for i in range(16) if u8(spec + 0x49 + i) != 0xFF]
            outputs = [o for o in range(16) if u8(spec + 0x28 + o) != 0xFF]
            result.append(
                {
                    "type": number,
                    "name": game.text(u32(spec + 0x264)),
                    "inputs": [game.label(u8(spec + 0x49 + i)) for i in inputs],
                    "outputs": [game.label(u8(spec + 0x28 + o)) for o in outputs],
                    "multipliers": [
                        [u16(multiplier_at(number, i, o)) for o in outputs] for i in inputs
                    ],
                }
            )
    return result
