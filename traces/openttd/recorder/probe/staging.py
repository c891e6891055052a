"""Interference with a running game, to reach cases that play rarely does."""

from random import Random

from . import game, views
from .game import Json
from .native import i64, u8, u16, u32, u64
from .network import Watcher


class Stager:
    """`options` gives each action's chance per tick, and the size of the numbers used."""

    def __init__(self, watcher: Watcher, options: Json, rng: Random) -> None:
        self.watcher, self.options, self.rng = watcher, options, rng
        self.limit = game.PacketLimit()
        self.stations = list(watcher.stations.values())
        self.vehicles = list(watcher.vehicles.values())
        self.sources: list[str | None] = [f"industry:{i}" for i in game.pool("_industry_pool")]
        self.sources += [f"town:{i}" for i in game.pool("_town_pool")] + ["headquarters:0", None]
        self.visits: dict[tuple[int, int], views.Station] = {}
        self.prepare()
        watcher.before_arrival = self.arriving

    def prepare(self) -> None:
        """Changes made once, before the trace's setup is taken."""
        rng, options = self.rng, self.options
        for vehicle in self.vehicles:
            if vehicle.kind == "road" and "capacities" in options:
                u16.set(vehicle.at + 0x18A, rng.choice(options["capacities"]))
            if vehicle.kind == "road" and "age_periods" in options:
                u16.set(vehicle.at + 0x1CA, rng.choice(options["age_periods"]))
        if "multipliers" in options:
            for industry in self.watcher.industries:
                for i in industry.inputs:
                    for o in industry.outputs:
                        u16.set(
                            views.multiplier_at(industry.type, i, o),
                            rng.choice(options["multipliers"]),
                        )
        for station in options.get("neutral_stations", ()):
            u8.set(self.stations[station].owner_at, 16)

    def arriving(self, vehicle: views.Vehicle) -> None:
        station = self.watcher.station_of(vehicle)
        for part in vehicle.parts:
            self.visits[station.id, u8(part + 0x188)] = station
        if self.rng.random() < self.options.get("orders", 0):
            unload, load = (
                self.rng.choice([0, 0, 1, 1, 2, 2, 4]),
                self.rng.choice([0, 0, 0, 2, 3, 4]),
            )
            u8.set(vehicle.order_at, u8(vehicle.order_at) & 0x88 | unload | load << 4)

    def tick(self) -> None:
        for action, chance in self.options["chances"].items():
            if self.visits and self.rng.random() < chance:
                getattr(self, action)()
                self.watcher.poll()

    def _some_pile(self) -> tuple[views.Station, int]:
        (_, slot), station = self.rng.choice(list(self.visits.items()))
        return station, slot

    def _stopped(self) -> views.Vehicle | None:
        stopped = [v for v in self.vehicles if v.station() is not None and v.kind != "aircraft"]
        return self.rng.choice(stopped) if stopped else None

    def place(self) -> None:
        rng, (station, slot) = self.rng, self._some_pile()
        most = self.options.get("count", 25)
        pile = station.pile_at(slot)
        if not pile or u32(pile) > 4 * most or not self.limit.has_room():
            return
        reach = rng.choice([0, 60, 60, 32767])
        packet = {
            "count": rng.choice([most, rng.randint(1, most), rng.randint(1, most)]),
            "age": rng.choice(
                [0, 0, 0, rng.randrange(40), rng.randrange(400), rng.randint(65525, 65535)]
            ),
            "share": rng.choice([0, 1, 1, -1])
            * rng.getrandbits(rng.choice(self.options.get("share_bits", [10]))),
            "origin": rng.choice([None, [10, 10], [rng.randrange(128), rng.randrange(128)]]),
            "travelled": [rng.randint(-reach, reach), rng.choice([-reach, reach])],
            "first_station": rng.choice(
                [station.id, station.id, rng.choice(self.stations).id, None]
            ),
            "source": rng.choice(self.sources),
            **self.options.get("packet", {}),
        }
        self.watcher.change_pile(
            {"op": "place", "packet": packet},
            pile,
            lambda: game.append_to_pile(pile, game.new_packet(packet), 0xFFFF),
        )

    def truncate(self) -> None:
        station, slot = self._some_pile()
        if pile := station.pile_at(slot):
            amount = self.rng.randint(0, u32(pile) + 1)
            self.watcher.change_pile(
                {"op": "truncate", "amount": amount},
                pile,
                lambda: game.truncate_pile(pile, amount, 0),
            )

    def accept(self) -> None:
        station, slot = self._some_pile()
        u8.set(station.status_at(slot), u8(station.status_at(slot)) | 1)
        if self.rng.random() < 0.5:
            u64.set(station.always_at, u64(station.always_at) ^ 1 << slot)

    def reject(self) -> None:
        """Withdraws acceptance under a vehicle that is delivering."""
        if (vehicle := self._stopped()) and u32((part := self.rng.choice(vehicle.parts)) + 0x17C):
            at = self.watcher.station_of(vehicle).status_at(u8(part + 0x188))
            u8.set(at, u8(at) & ~1)

    def leave(self) -> None:
        if vehicle := self._stopped():
            self.watcher.force_leave(vehicle, lambda: game.leave_station(vehicle.at))

    def interrupt(self) -> None:
        """Pulls out a vehicle that is unloading or has just decided to stop loading."""
        if (vehicle := self._stopped()) and any(
            u16(at + 0x50) & 0x42 for at in (vehicle.at, *vehicle.parts)
        ):
            self.watcher.force_leave(vehicle, lambda: game.leave_station(vehicle.at))

    def reroute(self) -> None:
        """Does to one part what the game does when a link from its station expires."""
        if vehicle := self._stopped():
            part, station = self.rng.choice(vehicle.parts), self.watcher.station_of(vehicle)
            cargo, entry = part + 0x148, station.status_at(u8(part + 0x188)) - 8
            self.watcher.on_reroute(
                lambda: game.reroute(cargo, game.NONE32, cargo, station.id, station.id, entry),
                cargo,
            )

    def settings(self) -> None:
        u8.set(
            game.FEEDER_SHARE,
            self.rng.choice([0, 1, 100, self.rng.randrange(101), self.rng.randrange(101)]),
        )
        u8.set(game.SUBSIDY_MULTIPLIER, self.rng.randrange(4))
        u8.set(game.GRADUAL_LOADING, self.rng.random() < self.options.get("gradual", 0.7))

    def stock(self) -> None:
        industry = self.rng.choice(self.watcher.industries)
        for at in (*industry.inputs.values(), *industry.outputs.values()):
            if self.rng.random() < 0.5:
                u16.set(
                    at + 2,
                    self.rng.choice(
                        [65535, self.rng.randint(65525, 65535), self.rng.randrange(300)]
                    ),
                )

    def supplier(self) -> None:
        u8.set(
            self.rng.choice(self.watcher.industries).supplier_at,
            self.rng.choice([0, 1, 16, 0xFF, 0xFF]),
        )

    def rival_subsidy(self) -> None:
        """Hands a subsidy to another company, or offers it again."""
        if subsidies := list(game.pool("_subsidy_pool").values()):
            u8.set(self.rng.choice(subsidies) + 6, self.rng.choice([1, 0xFF, 0xFF]))

    def packet_limit(self) -> None:
        packets = self.rng.choice(
            [game.PACKET_POOL_SIZE, max(0, self.limit.live() + self.rng.randint(-2, 1))]
        )
        self.watcher.emit({"op": "limit", "packets": packets})
        self.limit.set(packets)

    def money(self) -> None:
        """Keeps the game's own totals far from saturation."""
        for vehicle in self.vehicles:
            i64.set(vehicle.profit_at, 0)
