"""Makes up galaxies, missions, plugins and pilots, as the game's data files."""

import random
from collections.abc import Iterable, Sequence

GOVERNMENTS = ["League", "Free Ports", "Raiders", "Guild"]
TRAITS = ["farming", "mining", "urban", "frontier", "deep space", "rich"]
GOODS = ["Grain", "Ore", "Fine Cloth", "Tools"]
VARIABLES = ["a", "b", "c", "war score", "Rank"]
PLACES = ["spaceport", "landing", "shipyard", "outfitter", "job board"]
SETTINGS = [
    '"all wormholes"',
    '"only unrestricted wormholes"',
    '"no wormholes"',
    '"assumes jump drive"',
]

# The game refuses to load a pilot unless some start exists. No rule depends on it.
START = """start
\tsystem {system}
\tplanet {planet}
\tconversation
\t\tname
government Escort
"""


def q(name: str) -> str:
    return f'"{name}"' if " " in name else name


def indent(lines: Sequence[str]) -> list[str]:
    return ["\t" + line for line in lines]


def block(head: str, lines: Sequence[str]) -> list[str]:
    return [head, *indent(lines)]


def text(lines: Sequence[str]) -> str:
    return "\n".join(lines) + "\n"


def ship(system: str, planet: str, cargo: int, bunks: int, required: int, crew: int) -> list[str]:
    attributes = [
        f'"cargo space" {cargo}',
        f"bunks {bunks}",
        f'"required crew" {required}',
        "hull 100",
        "mass 10",
    ]
    return block(
        "ship Hauler",
        [
            *block("attributes", attributes),
            f"crew {crew}",
            "hull 100",
            f"system {q(system)}",
            f"planet {q(planet)}",
        ],
    )


def pilot(
    system: str,
    planet: str,
    ships: Sequence[tuple[int, int, int, int]],
    date: str = "16 11 3013",
    credits: int = 10000,
    more: Sequence[str] = (),
) -> str:
    lines = ["pilot Test Pilot", f"date {date}", f"system {q(system)}", f"planet {q(planet)}"]
    for figures in ships:
        lines += ship(system, planet, *figures)
    return text([*lines, *block("account", [f"credits {credits}"]), f"visited {q(system)}", *more])


class World(random.Random):
    def __init__(self, seed: int, size: int) -> None:
        super().__init__(seed)
        self.systems = self.names(size)
        self.home: dict[str, str] = {}
        for system in self.systems:
            for _ in range(self.choice([0, 1, 1, 1, 2, 3]) or system == self.systems[0]):
                self.home[f"{self.names(1)[0]} {len(self.home)}"] = system
        self.planets = list(self.home)
        self.events = [f"news {name}" for name in self.names(5)]
        self.missions: list[str] = []
        side = int(62 * size**0.5)
        self.positions = {s: (self.randrange(side), self.randrange(side)) for s in self.systems}

    def names(self, count: int) -> list[str]:
        names: dict[str, None] = {}
        while len(names) < count:
            name = "".join(self.choice("bdklmnrstvz") + self.choice("aeiou") for _ in range(3))
            names[name if self.chance(15) else name.title()] = None
        return list(names)

    def chance(self, percent: int) -> bool:
        return self.randrange(100) < percent

    def some(self, items: Sequence[str], most: int = 3) -> str:
        return " ".join(
            q(item) for item in self.sample(items, self.randint(1, min(most, len(items))))
        )

    def maybe(self, percent: int, *lines: str) -> list[str]:
        return list(lines) if self.chance(percent) else []

    def port(self) -> list[str]:
        kind = self.randrange(20)
        if kind < 13:
            return ['spaceport "A port."']
        if kind < 17:
            services = self.some(
                ["trading", "job board", "bank", "hire crew", "offers missions", "all"], 4
            )
            return block(
                self.choice(["port", "port Dock"]),
                [
                    f"services {services}",
                    *self.maybe(60, "recharges " + self.some(["all", "fuel", "hull", "energy"])),
                    *self.maybe(50, "news"),
                    *self.maybe(20, 'description "A dock."'),
                ],
            )
        return []

    def planet(self, name: str) -> list[str]:
        lines = [
            "attributes "
            + self.some(TRAITS + self.maybe(20, "uninhabited") + self.maybe(15, "requires: key"))
        ]
        lines += self.port() + self.maybe(25, f"government {q(self.choice(GOVERNMENTS))}")
        lines += self.maybe(15, f'"required reputation" {self.choice([-20, 2.5, 10, 40])}')
        lines += self.maybe(25, f"security {self.choice(['0', '.6', '1'])}")
        lines += self.maybe(25, f"outfitter {self.choice(['Basics', 'Guns'])}") + self.maybe(
            20, "shipyard Hulls"
        )
        lines += self.maybe(6, *block("to land", ["a < 3"]))
        lines += self.maybe(6, *block("tribute 100", ["fleet Guards 2"]))
        return block(f"planet {q(name)}", lines)

    def map(self) -> list[str]:
        links: dict[str, set[str]] = {s: set() for s in self.systems}
        for s in self.systems:
            x, y = self.positions[s]
            nearest = sorted(
                self.systems,
                key=lambda o: (self.positions[o][0] - x) ** 2 + (self.positions[o][1] - y) ** 2,
            )
            for other in [o for o in nearest if o != s][: self.choice([1, 2, 2, 3, 3])]:
                links[s].add(other)
                if self.chance(95):
                    links[other].add(s)
        objects = {s: [p for p in self.planets if self.home[p] == s] for s in self.systems}
        lines = []
        for i in range(3):
            ends = self.sample(self.systems, self.choice([2, 2, 3]))
            for end in ends:
                objects[end].append(f"Rift{i}")
            lines += block(
                f"planet Rift{i}",
                [
                    *self.maybe(40, 'attributes "requires: key"'),
                    *([f"wormhole Way{i}"] if i else []),
                ],
            )
            if i:
                pairs = list(zip(ends, ends[1:] + self.maybe(70, ends[0]), strict=False))
                lines += block(f"wormhole Way{i}", [f"link {a} {b}" for a, b in pairs])
        for s in self.sample(self.systems, len(self.systems)):
            body = [
                "pos {} {}".format(*self.positions[s]),
                *self.maybe(95, f"government {q(self.choice(GOVERNMENTS))}"),
            ]
            body += self.maybe(40, "attributes " + self.some(TRAITS, 2)) + [
                f"link {o}" for o in sorted(links[s])
            ]
            body += self.maybe(8, f'"jump range" {self.choice([40, 160])}')
            body += self.maybe(4 * (s != self.systems[0]), "inaccessible")
            body += [f"trade {q(g)} {self.randrange(150, 900)}" for g in GOODS if self.chance(92)]
            for p in objects[s]:
                own = block(f"object {q(p)}", self.maybe(92, "sprite planet/rock"))
                body += block("object", own) if self.chance(20) else own
            lines += block(f"system {s}", body)
        for p in self.planets:
            lines += self.planet(p)
        return lines

    def basics(self) -> list[str]:
        lines = []
        for g in GOVERNMENTS:
            start = (
                '"player reputation" '
                f"{self.choice([-30, 0, 1, 5.5, 20, 50]) if g != 'League' else 10}"
            )
            lines += block(
                f"government {q(g)}",
                block("reputation", [start, "max 60", "min -40"]) if self.chance(40) else [start],
            )
        goods = [
            line
            for g in GOODS
            for line in block(
                f"commodity {q(g)} 100 900",
                [q(f"{g.lower()} {n}") for n in range(self.randint(1, 4))],
            )
        ]
        lines += block("trade", goods + block("commodity Scrap", ["rust", '"old tyres"']))
        lines += block("outfitter Basics", ["Lamp", "Rope"]) + block(
            "outfitter Guns", ["Gun", "Rope"]
        )
        return lines + START.format(system=self.systems[0], planet=q(self.planets[0])).splitlines()

    def change(self) -> list[str]:
        """A second definition of a system, planet or government, as plugins and events have."""
        s, other, p = (
            self.choice(self.systems[1:]),
            self.choice(self.systems),
            self.choice(self.planets),
        )
        kind = self.randrange(5)
        if kind < 2:
            return block(
                f"system {s}",
                self.sample(
                    [
                        f"add link {other}",
                        f"link {other}",
                        f"remove link {other}",
                        f"add link {self.choice(self.systems)}",
                        "attributes " + self.some(TRAITS),
                        "add attributes " + self.some(TRAITS),
                        "remove attributes",
                        "remove attributes " + self.some(TRAITS),
                        f"government {q(self.choice(GOVERNMENTS))}",
                        "remove inaccessible",
                        f"trade Ore {self.randrange(900)}",
                        "remove government",
                    ],
                    3,
                ),
            )
        if kind < 4:
            options = [
                [line]
                for line in [
                    "attributes " + self.some(TRAITS),
                    "add attributes " + self.some([*TRAITS, "uninhabited"]),
                    "remove attributes " + self.some([*TRAITS, "uninhabited"]),
                    "attributes clear",
                    "remove spaceport",
                    'add spaceport "More."',
                    f"government {q(self.choice(GOVERNMENTS))}",
                    "remove government",
                    "remove outfitter",
                    "add outfitter Guns",
                    "remove outfitter Basics",
                    "shipyard clear",
                    '"required reputation" 8',
                    'remove "required reputation"',
                    "remove security",
                    "remove tribute",
                ]
            ]
            chosen = self.sample([*options, self.port(), self.port()], 3)
            return block(f"planet {q(p)}", [line for option in chosen for line in option])
        return block(f"government {q(self.choice(GOVERNMENTS))}", ['"display name" Renamed'])

    def event(self, name: str) -> list[str]:
        lines = [self.assignment() for _ in range(self.randrange(3))]
        for _ in range(self.randrange(3)):
            lines += self.change()
        lines += self.maybe(
            40, self.choice(["link ", "unlink "]) + " ".join(self.sample(self.systems, 2))
        )
        lines += self.maybe(20, f"visit {self.choice(self.systems)}")
        lines += self.maybe(20, f'"visit planet" {q(self.choice(self.planets))}')
        return block(f"event {q(name)}", lines)

    def filter_line(self, depth: int = 0) -> list[str]:
        kind = self.randrange(14 if depth < 2 else 11)
        if kind < 2:
            return ["government " + self.some(GOVERNMENTS)]
        if kind < 4:
            traits = [*TRAITS, "spaceport", "outfitter", "uninhabited", "service: jobs"]
            return (
                ["attributes " + self.some(traits, 5)]
                if self.chance(80)
                else block("attributes", [self.some(traits), self.some(traits)])
            )
        if kind < 8:
            head = "distance" if kind < 7 else f"near {self.choice(self.systems)}"
            span = self.choice(
                [
                    f" {self.randint(0, 6)}",
                    f" {self.randint(0, 2)} {self.randint(2, 7)}",
                    f" {self.randint(1, 2)} {self.randint(2, 9)}",
                    "" if kind == 7 else " 100",
                ]
            )
            return block(head + span, self.sample(SETTINGS, self.choice([0, 0, 0, 1, 2])))
        if kind == 8:
            return ["planet " + self.some([*self.planets, "Rift1", "Nowhere"], 14)]
        if kind == 9:
            return ["system " + self.some([*self.systems, "Nowhere"], 12)]
        if kind == 10:
            return [
                self.choice(
                    [
                        "visited",
                        "visited planet",
                        "outfits " + self.some(["Lamp", "Rope", "Gun"], 2),
                        "outfits Rope",
                        "category Fighter",
                    ]
                )
            ]
        word = self.choice(["not", "not", "neighbor"])
        if self.chance(60):
            first, *rest = self.filter_line(2)
            return [f"{word} {first}", *rest]
        return block(word, self.filter(depth + 1))

    def filter(self, depth: int = 0) -> list[str]:
        return [
            line for _ in range(self.choice([1, 1, 2, 2, 3])) for line in self.filter_line(depth)
        ]

    def term(self) -> str:
        kind = self.randrange(12)
        if kind < 5:
            return q(self.choice(VARIABLES))
        if kind < 9:
            return str(self.randint(-3, 12))
        return q(
            self.choice(
                [
                    "random",
                    "random",
                    "roll: 6",
                    "roll: a",
                    "day",
                    "month",
                    "year",
                    "days since epoch",
                    "credits",
                    "cargo space",
                    "passenger space",
                    "flagship crew",
                    "total ships",
                    "license: Pilot",
                    f"reputation: {self.choice(GOVERNMENTS)}",
                    f"visited planet: {self.choice(self.planets)}",
                    f"visited system: {self.choice(self.systems)}",
                    f"hyperjumps to system: {self.choice(self.systems)}",
                    f"hyperjumps to planet: {self.choice(self.planets)}",
                    f"flagship planet attribute: {self.choice(TRAITS)}",
                    f"flagship system government: {self.choice(GOVERNMENTS)}",
                    f"flagship system: {self.choice(self.systems)}",
                    f"flagship planet government: {self.choice(GOVERNMENTS)}",
                    f"flagship planet: {self.choice(self.planets)}",
                    f"flagship system attribute: {self.choice(TRAITS)}",
                    "flagship landed",
                    f"event: {self.choice(self.events)}",
                ]
            )
        )

    def expression(self, depth: int = 0) -> str:
        def operand() -> str:
            kind = self.randrange(10) if depth < 2 else 9
            if kind == 0:
                return f"( {self.expression(depth + 1)} )"
            if kind == 1:
                arguments = " , ".join(
                    self.expression(depth + 1) for _ in range(self.randint(1, 3))
                )
                return f"{self.choice(['min', 'max'])} ( {arguments} )"
            return self.term()

        operators = [
            "+",
            "+",
            "-",
            "-",
            "*",
            "/",
            "%",
            "==",
            "!=",
            "<",
            ">",
            "<=",
            ">=",
            "and",
            "or",
        ]
        return operand() + "".join(
            f" {self.choice(operators)} {operand()}" for _ in range(self.randrange(4 - depth))
        )

    def test(self, depth: int = 0) -> list[str]:
        kind = self.randrange(10 if depth < 2 else 8)
        if kind < 3:
            return [f"random < {self.randrange(20, 100)}"]
        if kind < 5 and self.missions:
            stage = self.choice(["done", "offered", "active", "failed", "declined", "aborted"])
            return [f'{self.choice(["has", "not", "not"])} "{self.choice(self.missions)}: {stage}"']
        if kind < 6:
            return [f"{self.choice(['has', 'not'])} {q(self.choice(VARIABLES))}"]
        if kind < 8:
            return [self.expression(1)]
        return block(
            self.choice(["or", "or", "and", "min", "max"]),
            self.tests(depth + 1) + self.test(depth + 1),
        )

    def tests(self, depth: int = 0) -> list[str]:
        return [line for _ in range(self.choice([1, 1, 2])) for line in self.test(depth)]

    def assignment(self) -> str:
        name = q(self.choice(VARIABLES))
        return self.choice(
            [
                f"set {name}",
                f"clear {name}",
                f"{name} ++",
                f"{name} --",
                f"{name} = ( {self.expression(1)} ) % 20",
                f"{name} {self.choice(['+=', '-=', '<?=', '>?='])} ( {self.expression(1)} ) % 9",
                f"{name} /= 2",
                f'"reputation: {self.choice(GOVERNMENTS)}" += {self.randint(-12, 15)}',
                f'{self.choice(["set", "clear"])} "license: Pilot"',
            ]
        )

    def action(self, head: str, *first: str) -> list[str]:
        # `order` is a running checksum, so the conditions show which actions ran, in what order.
        lines = [*first, f"order = ( order * 31 + {self.randrange(1, 1000)} ) % 1000003"]
        lines += self.maybe(35, self.assignment()) + self.maybe(5, "fail")
        lines += self.maybe(10, f"payment {self.choice([-3000, -500, 250, '-100 -2'])}")
        lines += self.maybe(
            8 * bool(self.missions), f"fail {q(self.choice(self.missions or ['']))}"
        )
        for _ in range(self.choice([0] * 9 + [1, 2])):
            lines.append(
                f"event {q(self.choice(self.events))}"
                f"{self.choice(['', ' 0', ' 3', ' 1 6', ' 5 0'])}"
            )
        return block(head, lines + self.maybe(3, '"can trigger after failure"'))

    def amount(self, top: int) -> str:
        low = self.randrange(top)
        return self.choice(
            [
                f"{low}",
                f"{low} {self.randrange(2 * top)}",
                f"{low} {low + top}",
                (
                    f"{low} {self.randint(1, 5)} "
                    f"{self.choice(['.9', '.5', '.3', '.1'] if top > 5 else ['.9', '.6'])}"
                ),
            ]
        )

    def mission(self, name: str) -> list[str]:
        place = self.choice(
            ["job"] * 8
            + ["", "", "", "landing", "landing", "shipyard", "outfitter", '"job board"', "boarding"]
        )
        lines = [place] if place else []
        lines += self.maybe(80, self.choice(["repeat", "repeat", "repeat", "repeat 3"]))
        if place != "job":
            lines += (
                self.maybe(30, "minor") + self.maybe(4, "priority") + self.maybe(20, "non-blocking")
            )
            lines += self.maybe(30, f'"offer precedence" {self.randint(-2, 2)}')
        lines += self.maybe(40, *block("source", self.filter())) or self.maybe(
            8, f"source {q(self.choice(self.planets))}"
        )
        lines += self.maybe(75, *block("to offer", self.tests()))
        lines += self.maybe(12, *block("to accept", self.tests())) + self.maybe(
            12, *block("to complete", self.tests())
        )
        lines += self.maybe(
            15, *block("to fail", self.choice([["random < 6"], [*self.tests(), "a > 2"]]))
        )
        for _ in range(self.choice([0, 0, 0, 0, 1, 2, 3])):
            lines += self.choice(
                [
                    block("waypoint", self.filter()),
                    block("stopover", self.filter()),
                    block("waypoint", ["distance 1 3"]),
                    block("stopover", ["distance 0 3"]),
                    [f"waypoint {self.choice(self.systems)}"],
                    [f"stopover {q(self.choice(self.planets))}"],
                ]
            )
        lines += self.choice(
            [
                block("destination", self.filter()),
                block("destination", self.filter()),
                block("destination", ["distance 1 3"]),
                block("destination", ["distance 0 4"]),
                [f"destination {q(self.choice([*self.planets, 'Nowhere']))}"],
                [],
            ]
        )
        lines += self.maybe(5, *block("complete at", self.filter()))
        lines += self.maybe(
            60,
            (
                f"cargo {q(self.choice(['random', 'random', 'Scrap', 'letters', *GOODS]))} "
                f"{self.amount(12)}"
            ),
        )
        lines += self.maybe(40, f"passengers {self.amount(3)}")
        lines += self.maybe(
            45,
            self.choice(
                ["deadline", "deadline 5", "deadline 2 1", "deadline 1 3", "deadline 1 1 3020"]
            ),
        )
        lines += (
            self.maybe(8, "deadline 2") + self.maybe(5, "invisible") + self.maybe(4, "infiltrating")
        )
        lines += self.maybe(
            15,
            *self.choice(
                [
                    ["clearance"],
                    ['clearance "Come in."'],
                    ["ignore clearance"],
                    block("clearance", ["government Raiders"]),
                ]
            ),
        )
        lines += self.maybe(25, *block('"distance calculation settings"', self.sample(SETTINGS, 2)))
        pay = self.sample(
            ["payment", "payment", "payment 2000", "payment 500 40", "payment 0 7.9"],
            self.randint(1, 2),
        )
        lines += self.maybe(90, *self.action("on complete", *pay))
        question = self.choice(
            [[], ['dialog "Will you?"'], ['dialog "Will you?"'], block("conversation", ['"Well?"'])]
        )
        lines += self.maybe(75, *self.action("on offer", *question))
        for trigger in [
            "accept",
            "decline",
            "defer",
            "fail",
            "abort",
            "visit",
            "stopover",
            "waypoint",
            "daily",
        ]:
            lines += self.maybe(12 if trigger == "daily" else 30, *self.action(f"on {trigger}"))
        for _ in range(self.choice([0, 0, 0, 1, 2])):
            near = self.choice([["distance 1 2"], ["government " + self.some(GOVERNMENTS)]])
            lines += self.choice(
                [
                    self.action(f"on enter {self.choice(self.systems)}"),
                    self.action(f"on land {q(self.choice(self.planets))}"),
                    self.action("on enter", *self.maybe(70, *block("system", near))),
                    self.action("on land", *self.maybe(70, *block("planet", near))),
                ]
            )
        lines += self.maybe(2, *block("on defer", ["event undefined"]))
        self.missions.append(name)
        return block(f"mission {q(name)}", lines)

    def files(self, missions: int) -> dict[str, str]:
        """The game's own files and two plugins, listed in no particular order."""

        def many(names: Iterable[str]) -> list[str]:
            return [line for name in names for line in self.mission(name)]

        files = {
            "data/map.txt": self.map(),
            "data/basics.txt": self.basics(),
            "data/story/events.txt": [line for name in self.events for line in self.event(name)],
            "data/story/jobs.txt": many(f"{name} run" for name in self.names(missions)),
        }
        for path in [
            "data/story more.txt",
            "plugins/b/data/more.txt",
            "plugins/Z/data/sub/more.txt",
            "plugins/b/data/no.md",
        ]:
            lines = [line for _ in range(5) for line in self.change()]
            if missions:
                lines += many(self.names(1)) + many([self.choice(self.missions)])
                lines += ["overwrite", *many([self.choice(self.missions)])]
                lines += self.maybe(40, f"disable mission {q(self.choice(self.missions))}")
            lines += self.maybe(15, f"disable event {q(self.choice(self.events))}")
            lines += self.maybe(20, "overwrite", *self.event(self.choice(self.events)))
            lines += self.maybe(20, *self.event(self.choice(self.events)))
            files[path] = lines
        return {path: text(files[path]) for path in self.sample(list(files), len(files))}

    def pilot(self) -> str:
        required = self.randint(1, 3)
        ships = [(self.randrange(20, 70), required + 6, required, required + self.randrange(4))]
        ships += [
            (self.randrange(40), 2 + self.randrange(5), 2, 2) for _ in range(self.randrange(3))
        ]
        more = block(
            "conditions",
            [f"{q(v)} {self.randint(-2, 5)}" for v in self.sample(VARIABLES, 3)] + ["brave"],
        )
        more += block(
            '"reputation with"',
            [f"{q(self.choice(GOVERNMENTS[1:]))} {self.choice([-3.5, 12, 99])}"],
        )
        more += [f"visited {s}" for s in self.sample(self.systems, 4)]
        more += [f'"visited planet" {q(p)}' for p in self.sample(self.planets, 3)]
        date = self.choice(["16 11 3013", "20 2 3016", "10 2 3100", "15 12 3199", "1 2 3200"])
        return pilot(
            self.systems[0], self.planets[0], ships, date, self.choice([400, 5000, 200000]), more
        )
