"""`openttd.network`: watches the game's own loop and writes down what reaches the cargo subsystem.

A step boundary is the instant after a tick's station phase. The game then moves vehicles one by
one, so the state at the boundary is saved (`freeze`) just before anything could change it.
"""

from collections.abc import Callable

from . import game, views
from .game import Json
from .native import hook, i32, i64, u8, u32, u64
from .trace import Trace, rng_state

Proceed = Callable[[], int]
FULL_OBSERVATION_EVERY = 100


def _settings() -> Json:
    return {
        "feeder_share": u8(game.FEEDER_SHARE),
        "gradual_loading": bool(u8(game.GRADUAL_LOADING)),
        "subsidy_multiplier": u8(game.SUBSIDY_MULTIPLIER),
    }


class Watcher:
    def __init__(self) -> None:
        fronts = [
            at
            for at in game.pool("_vehicle_pool").values()
            if u8(at + 0x58) < 4 and u64(at + 0x70) == at
        ]
        self.vehicles = {at: views.Vehicle(at) for at in fronts}
        carried = {u8(part + 0x188) for vehicle in self.vehicles.values() for part in vehicle.parts}
        self.stations = {
            i: views.Station(at, carried) for i, at in game.pool("_station_pool").items()
        }
        everything = [views.Industry(at) for at in game.pool("_industry_pool").values()]
        self.industries = [industry for industry in everything if industry.inputs]
        self.money_at = game.pool("_company_pool")[0] + 0x90
        self.money = 0
        self.profit = dict.fromkeys(self.vehicles, 0)
        self.tick = self.reported_tick = self.advances = 0
        self.events: list[Json] = []
        self.frozen: Json | None = None
        self.reported: dict[tuple[str, str], Json] = {}
        self.moved: set[int] = set()
        self.refilled: set[tuple[int, str]] = set()
        self.inside = False
        self.at_boundary: Callable[[], None] = lambda: None
        self.before_arrival: Callable[[views.Vehicle], None] = lambda _: None

    def start(self, name: str, about: str, evidence: str, climate: str) -> None:
        """Call at a step boundary, with no cargo anywhere yet."""
        self.settings, self.inflation = _settings(), game.inflation()
        self.acceptance = {
            s.id: (s.acceptance_key(), s.acceptance()) for s in self.stations.values()
        }
        self.suppliers = {industry.id: industry.supplier() for industry in self.industries}
        self.stocks = {industry.id: industry.observe() for industry in self.industries}
        self.subsidies: dict[int, Json] = {}
        setup = {
            "rng": {"state": rng_state()},
            "climate": climate,
            "settings": self.settings,
            "inflation": self.inflation,
            "stations": [s.setup() for s in self.stations.values()],
            "industries": [industry.setup() for industry in self.industries],
            "vehicles": [v.setup() for v in self.vehicles.values()],
        }
        self.trace = Trace("openttd.network", name, about, evidence, setup)
        hook("_Z13PrepareUnloadP7Vehicle", self.on_arrive)
        hook(game.LEAVE, self.on_leave)
        hook("_ZN12CargoPaymentD1Ev", self.on_settle)
        hook("_ZN16VehicleCargoList8AgeCargoEv", self.on_age)
        hook("_ZN13LinkRefresher3RunEP7Vehiclebb", lambda proceed, *_: self.trace.exclude(proceed))
        hook(game.REROUTE, self.on_reroute)
        hook(game.APPEND, self.on_append)
        hook(game.TRUNCATE, self.on_truncate)

    def _vehicle(self, vehicle: views.Vehicle) -> Json:
        return {**vehicle.observe(), "profit": self.profit[vehicle.at]}

    def station_of(self, vehicle: views.Vehicle) -> views.Station:
        """The station at which a stopped vehicle stands."""
        station = vehicle.station()
        assert station is not None
        return self.stations[station]

    def freeze(self) -> None:
        if self.frozen is None and self.tick > self.reported_tick:
            self.frozen = {
                "events": self.events,
                "money": {"0": self.money},
                "vehicles": {str(v.id): self._vehicle(v) for v in self.vehicles.values()},
                "waits": {
                    str(v.id): v.wait() for v in self.vehicles.values() if v.station() is not None
                },
                "stations": {str(s.id): s.observe() for s in self.stations.values()},
                "industries": {str(i): stock for i, stock in self.stocks.items()},
                "subsidies": {str(i): {"company": s["company"]} for i, s in self.subsidies.items()},
            }
            self.events = []

    def flush(self, everything: bool = False) -> None:
        """Writes the ticks up to the last boundary as one `advance`, observing what has changed."""
        self.freeze()
        if self.frozen is None:
            return
        out, self.frozen = self.frozen, None
        self.advances += 1
        everything |= self.advances % FULL_OBSERVATION_EVERY == 0
        waits = out.pop("waits")
        for group in ("vehicles", "stations", "industries", "subsidies"):
            changed = {
                k: v
                for k, v in out[group].items()
                if everything or self.reported.get((group, k)) != v
            }
            self.reported.update({(group, k): v for k, v in changed.items()})
            out[group] = changed
        out["vehicles"] = {
            k: {**v, "wait": waits[k]} if k in waits else v for k, v in out["vehicles"].items()
        }
        out = {key: value for key, value in out.items() if value != {}}
        self.trace.step({"op": "advance", "ticks": self.tick - self.reported_tick}, out)
        self.reported_tick = self.tick

    def emit(self, op: Json, out: Json | None = None) -> None:
        self.flush()
        self.trace.step(op, out)

    def poll(self) -> None:
        """Turns changes that the rest of the game has made into operations."""
        if (settings := _settings()) != self.settings:
            self.emit(
                {"op": "settings", **{k: v for k, v in settings.items() if v != self.settings[k]}}
            )
            self.settings = settings
        if (inflation := game.inflation()) != self.inflation:
            self.inflation = inflation
            out = {"prices": inflation["prices"], "payment": inflation["payment"]}
            self.emit({"op": "inflate", "year": i32(game.YEAR), "months": 1}, out)
        for station in self.stations.values():
            old_key, old = self.acceptance[station.id]
            if (key := station.acceptance_key()) != old_key:
                self.acceptance[station.id] = (key, new := station.acceptance())
                if new != old:
                    self.emit({"op": "acceptance", "station": station.id, **new})
        for industry in self.industries:
            old, new = self.stocks[industry.id], industry.observe()
            if new != old:
                change = {
                    k: [n - o for n, o in zip(new[k], old[k], strict=True)]
                    for k in new
                    if new[k] != old[k]
                }
                self.emit({"op": "adjust_industry", "industry": industry.id, **change})
                self.stocks[industry.id] = self.reported["industries", str(industry.id)] = new
            if (supplier := industry.supplier()) != self.suppliers[industry.id]:
                self.suppliers[industry.id] = supplier
                self.emit(
                    {"op": "exclusive_supplier", "industry": industry.id, "company": supplier}
                )
        if (subsidies := views.subsidies()) != self.subsidies:
            for i, old in self.subsidies.items():
                if subsidies.get(i) != old:
                    self.emit({"op": "end_subsidy", "id": i})
            for i, new in subsidies.items():
                if self.subsidies.get(i) != new:
                    self.emit({"op": "subsidy", "id": i, **new})
            self.subsidies = subsidies

    def on_station(self, proceed: Proceed, station: int, first: bool, last: bool) -> None:
        if first:
            self.poll()
            if self.frozen is not None:
                self.events = self.frozen["events"] + self.events
            self.frozen = None
            self.tick += 1
        self._run_inside(proceed)
        if last:
            self.stocks = {industry.id: industry.observe() for industry in self.industries}
            self.subsidies = views.subsidies()
            self.moved.clear()
            self.refilled.clear()
            if self.trace.drawn:
                self.flush()
            self.at_boundary()

    def _run_inside(self, proceed: Proceed) -> None:
        self.inside = True
        self.trace.watch(proceed)
        self.inside = False

    def _require_unmoved(self, vehicle: views.Vehicle) -> None:
        if vehicle.at in self.moved:
            raise RuntimeError(
                "the vehicle has already aged or departed in this tick; try another seed"
            )

    def on_age(self, proceed: Proceed, cargo_list: int, *_: int) -> None:
        if u32(cargo_list):
            self.freeze()
            self.moved.add(u64(cargo_list - 0x148 + 0x70))
        self.trace.watch(proceed)

    def on_arrive(self, proceed: Proceed, at: int, *_: int) -> None:
        vehicle = self.vehicles[at]
        self._require_unmoved(vehicle)
        if self.frozen is None and self.tick > self.reported_tick:
            self.freeze()
            assert self.frozen is not None
            self.frozen["vehicles"][str(vehicle.id)]["station"] = None  # set just before this call
            del self.frozen["waits"][str(vehicle.id)]
        self.flush()
        self.before_arrival(vehicle)
        op = vehicle.arrival(self.station_of(vehicle))
        self.trace.watch(proceed)
        seen = self.reported["vehicles", str(vehicle.id)] = self._vehicle(vehicle)
        self.trace.step(op, {"vehicles": {str(vehicle.id): seen}})

    def on_leave(self, proceed: Proceed, at: int, *_: int) -> None:
        vehicle = self.vehicles[at]
        if not vehicle.finished():
            self.force_leave(vehicle, proceed)
            return
        self.freeze()
        self.moved.add(at)
        station = self.station_of(vehicle)
        before = station.observe()
        self._run_inside(proceed)
        self.refilled |= {(station.id, k) for k, v in station.observe().items() if v != before[k]}
        self.events.append({"event": "depart", "tick": self.tick + 1, "vehicle": vehicle.id})

    def force_leave(self, vehicle: views.Vehicle, proceed: Proceed) -> None:
        self._require_unmoved(vehicle)
        self.flush()
        station = self.station_of(vehicle)
        pending, self.events = self.events, []
        self._run_inside(proceed)
        out = {
            "events": self.events,
            "money": {"0": self.money},
            "vehicles": {str(vehicle.id): self._vehicle(vehicle)},
            "stations": {str(station.id): station.observe()},
        }
        self.events = pending
        self.trace.step({"op": "leave", "vehicle": vehicle.id}, out)

    def on_settle(self, proceed: Proceed, at: int, *_: int) -> None:
        vehicle, bill = self.vehicles[u64(at + 8)], views.bill(at)
        money, profit = i64(self.money_at), i64(vehicle.profit_at)
        proceed()
        cash, profit = i64(self.money_at) - money, (i64(vehicle.profit_at) - profit) // 256
        self.money += cash
        self.profit[vehicle.at] += profit
        if any(bill.values()):
            event = {"event": "settle", "tick": self.tick, "vehicle": vehicle.id}
            self.events.append({**event, "cash": cash, "profit": profit})

    def on_reroute(self, proceed: Proceed, cargo_list: int, *_: int) -> int:
        part = cargo_list - 0x148
        if not u32(part + 0x178):
            return proceed()
        self.flush()
        vehicle = self.vehicles[u64(part + 0x70)]
        result = self.trace.watch(proceed)
        self.trace.step({"op": "reroute", "vehicle": vehicle.id, "part": vehicle.parts.index(part)})
        return result

    def _find_pile(self, at: int) -> tuple[views.Station, str]:
        return next(
            (s, name)
            for s in self.stations.values()
            for name, n in s.cargoes.items()
            if s.pile_at(n) == at
        )

    def change_pile(self, op: Json, at: int, proceed: Proceed) -> int:
        """Records an outside change of the cargo waiting at a station."""
        self.flush()
        station, cargo = self._find_pile(at)
        if (station.id, cargo) in self.refilled:  # this step would be written before the departure
            raise RuntimeError(f"a departure returned cargo to this pile in tick {self.tick + 1}")
        result = self.trace.watch(proceed)
        seen = self.reported["stations", str(station.id)] = station.observe()
        op = {"op": op["op"], "station": station.id, "cargo": cargo, **op}
        self.trace.step(op, {"stations": {str(station.id): {cargo: seen[cargo]}}})
        return result

    def on_append(self, proceed: Proceed, at: int, packet: int, *_: int) -> int:
        if self.inside:
            return proceed()
        new = game.packet(packet)
        return self.change_pile(
            {"op": "produce", "amount": new["count"], "source": new["source"]}, at, proceed
        )

    def on_truncate(self, proceed: Proceed, at: int, amount: int, *_: int) -> int:
        return self.change_pile({"op": "truncate", "amount": amount & game.NONE32}, at, proceed)
