"""Where things are in the supported build, and how they are written in traces."""

import ctypes as c
from collections.abc import Iterator
from typing import Any

from .native import BASE, PROCESS, function, i16, i64, scratch, symbol, u8, u16, u32, u64

Json = dict[str, Any]

CLIMATES = ["temperate", "arctic", "tropic", "toyland"]
SOURCE_KINDS = ["industry", "town", "headquarters"]
PACKET_POOL_SIZE = 0xFFF000
NONE16, NONE32 = 0xFFFF, 0xFFFFFFFF

RANDOM = symbol("_random")
CARGO_SPECS = symbol("_ZN9CargoSpec5arrayE")
YEAR = symbol("_ZN17TimerGameCalendar4yearE")
PACKET_POOL = symbol("_cargopacket_pool")
_ECONOMY, _SETTINGS = symbol("_economy"), symbol("_settings_game")
PRICE_GROWTH, PRICE_INDEX, PAYMENT_INDEX = _ECONOMY + 0xB, _ECONOMY + 0x18, _ECONOMY + 0x20
INTEREST, INFLATION_ON = _SETTINGS + 0xC, _SETTINGS + 0x1B2
SUBSIDY_MULTIPLIER, GRADUAL_LOADING, FEEDER_SHARE = (
    _SETTINGS + 0x10,
    _SETTINGS + 0x195,
    _SETTINGS + 0x1B5,
)
_LOG_X = symbol("_ZN3Map5log_xE")

_STATION_ID = "6PoolIDIt12StationIDTagLt64000ELt65535EE"
NEXT_RANDOM = "_ZN10Randomizer4NextEv"
INCOME = "_Z25GetTransportedGoodsIncomejjth"
APPEND = "_ZN16StationCargoList6AppendEP11CargoPacket" + _STATION_ID
TRUNCATE = (
    "_ZN16StationCargoList8TruncateEjPSt3mapI" + _STATION_ID + "jSt4lessIS3_ESaISt4pairIKS3_jEEE"
)
REROUTE = "_ZN16VehicleCargoList7RerouteEjPS_" + _STATION_ID + "S3_PK10GoodsEntry"
LEAVE = "_ZN7Vehicle12LeaveStationEv"

next_random = function(NEXT_RANDOM)
recompute_prices = function("_Z15RecomputePricesv")
append_to_pile = function(APPEND)
truncate_pile = function(TRUNCATE)
reroute = function(REROUTE)
leave_station = function(LEAVE)
industry_spec = function("_Z15GetIndustrySpech")
load_amount = function(BASE + 0x81F320)
_allocate_packet = function(
    "_ZN4PoolI11CargoPacket6PoolIDIj16CargoPacketIDTagLj16773120ELj16777215EELm1024EL8PoolType0ELb1EE6GetNewEm"
)
_construct_packet = function("_ZN11CargoPacketC1Ev")


def random_steps(before: int, after: int) -> int:
    """Outputs that the game's generator makes between two of its states."""
    count = PROCESS.probe_steps_between
    count.restype = c.c_int64
    steps: int = count(c.c_void_p(symbol(NEXT_RANDOM)), c.c_uint64(before), c.c_uint64(after))
    if steps < 0:
        raise RuntimeError("the generator was reseeded")
    return steps


def pool(name: str) -> dict[int, int]:
    """Live objects of a pool, by id."""
    at = symbol(name)
    slots = (u64(u64(at + 0x40) + 8 * i) for i in range(u64(at + 0x28)))
    return {i: address for i, address in enumerate(slots) if address}


def text(string_id: int) -> str:
    result = scratch(32)
    function("_Z9GetStringB5cxx11j")(result, string_id)
    return c.string_at(u64(result), u64(result + 8)).decode()


def cargo_spec(slot: int) -> int:
    return CARGO_SPECS + 0x50 * slot


def label(slot: int) -> str:
    return u32(cargo_spec(slot)).to_bytes(4, "big").decode()


def cargoes() -> dict[str, int]:
    """Slots of the cargoes in use, by label."""
    return {label(slot): slot for slot in range(64) if u8(cargo_spec(slot) + 4) != 0xFF}


def inflation() -> Json:
    return {"interest": u8(PRICE_GROWTH), "prices": u64(PRICE_INDEX), "payment": u64(PAYMENT_INDEX)}


def xy(tile: int) -> list[int] | None:
    return None if tile == NONE32 else [tile & ((1 << u32(_LOG_X)) - 1), tile >> u32(_LOG_X)]


def source(at: int) -> str | None:
    return None if u16(at) == NONE16 else f"{SOURCE_KINDS[u8(at + 2)]}:{u16(at)}"


def packet(at: int) -> Json:
    return {
        "count": u16(at + 4),
        "age": u16(at + 6),
        "share": i64(at + 8),
        "origin": xy(u32(at + 0x10)),
        "travelled": [i16(at + 0x14), i16(at + 0x16)],
        "first_station": None if u16(at + 0x1C) == NONE16 else u16(at + 0x1C),
        "source": source(at + 0x18),
    }


def new_packet(fields: Json) -> int:
    """Allocates a packet in the game's pool and fills it in."""
    at = _allocate_packet(PACKET_POOL, 0x20)
    _construct_packet(at)
    u16.set(at + 4, fields["count"])
    u16.set(at + 6, fields["age"])
    i64.set(at + 8, fields["share"])
    if fields["origin"] is not None:
        u32.set(at + 0x10, fields["origin"][0] + (fields["origin"][1] << u32(_LOG_X)))
    i16.set(at + 0x14, fields["travelled"][0])
    i16.set(at + 0x16, fields["travelled"][1])
    if fields["source"] is not None:
        kind, number = fields["source"].split(":")
        u16.set(at + 0x18, int(number))
        u8.set(at + 0x1A, SOURCE_KINDS.index(kind))
    if fields["first_station"] is not None:
        u16.set(at + 0x1C, fields["first_station"])
    return at


class PacketLimit:
    """Makes the packet pool look full at a chosen number of live packets."""

    def __init__(self) -> None:
        self.padding = 0

    def live(self) -> int:
        return u64(PACKET_POOL + 0x30) - self.padding

    def has_room(self) -> bool:
        return u64(PACKET_POOL + 0x30) < PACKET_POOL_SIZE

    def set(self, limit: int) -> None:
        live = self.live()
        self.padding = PACKET_POOL_SIZE - limit
        u64.set(PACKET_POOL + 0x30, live + self.padding)


def linked(head: int) -> Iterator[int]:
    """Pointers held by a doubly linked list."""
    node = u64(head)
    while node != head:
        yield u64(node + 0x10)
        node = u64(node)


def tree(header: int) -> Iterator[int]:
    """Nodes of an ordered set or map."""

    def walk(node: int) -> Iterator[int]:
        if node:
            yield from walk(u64(node + 0x10))
            yield node
            yield from walk(u64(node + 0x18))

    return walk(u64(header + 8))


def new_pile() -> int:
    """An empty list of waiting cargo, as a station holds one per cargo."""
    at = scratch(0x78)
    for header in (at + 0x18, at + 0x50):
        u64.set(header + 0x10, header)
        u64.set(header + 0x18, header)
    return at


def pile(at: int) -> list[Json]:
    return [packet(p) for node in tree(at + 0x18) for p in linked(node + 0x28)]
