"""Cases for `wesnoth.wml`: hand-written and random texts, and the form in which a tree is
recorded.
"""

import hashlib
from random import Random
from typing import Any

from game import Json
from workshop import tag, weapon

SYNTAX = [
    "a=1\n[t]\nb = two words  here\n[u]\n[/u]\n[/t]\n",
    "a=  x ,  y , z\nb=1, 2\nc=a - b\nd=( a b )c d\ne=$x $y\nf=a.b c\n",
    'a,b,c=1,2\nd,e=1,2,3,4\nf, g = "x,y" , z\n',
    'a="one ""two"" # three"\nb="line\n  break"\nc="x" "y" z w\n',
    'a=_"plain"\nb= _ "female^marked" + "^kept" + _"x^y^z"\nc=_ x\nd=_x\ne=_\nf=a _ b c\n',
    'a="x" +\n\n "y"\nb=p + q\nc=1+2\nd="x" + # note\n "z"\ne=+5\n',
    'a=<<raw {NOT} "quoted" # kept\n>>\nb=<<a>> + <<b>>\nc=a<b\n',
    (
        "a=1\na=2\n[t]\nx=1\n[/t]\n[u]\n[/u]\n[t]\nx=2\n[/t]\n[+t]\ny=3\nx=4\n[v]\n[/v]\n"
        "[/t]\n[+w]\nz=1\n[/w]\n"
    ),
    "[t] a=1\n[/t] [u][/u]\n[ v ]\n[ / v ]\ntwo words=1\n",
    'a=yes\nb=true\nc=false\nd=007\ne=1.50\nf=0.25\ng=-3\nh=\ni="12"\nj=1e3\n',
    'a=1\r\n[t]\r\nb="x\r\ny"\r\n[/t]\r\n',
    "\ufeffa=1\n",
    'a=é ü x y\nb="é ü"\n',
    "# only a comment",
    "",
    "a=1",
    "a=1 # note\nb=2 #note here\nc=x#\nd=4\n",
    "[t]\n",
    "[/t]\n",
    "[t]\n[/u]\n",
    "a\n",
    "=1\n",
    "a,=1\n",
    "a-b=1\n",
    'a="open\n',
    "a=<<open\n",
    "[t x]\n[/t]\n",
    "[]\n",
    "#define M\na=1\n#enddef\n{M}\n",
    '#define V\n5#enddef\n#define W\n6\n#enddef\na={V}{V}\nb="{V} and {W}"\nc=x{V}y z\nd={V} {V}\n',
    (
        '#define P A B\n{A}={B}\n#enddef\n{P a 1}\n{P b (two words)}\n{P c "q r"}\n{P d ()}\n'
        '{P\ne\n5}\n{P f (_"t^x y")}\n{P g _"u v"}\n'
    ),
    (
        "#define P A\n[t]\n{A}\n[/t]\n#enddef\n{P (a=1\nb=2)}\n{P ({P c=3})}\n{P {P d=4}}\n"
        '{P (e="(x)")}\n'
    ),
    "#define P A\nv={A}\n#enddef\n{P (a(b)}\n",
    "#define P A\nv={A}\n#enddef\n{P (a(b))}\n",
    "#define P A B\nv={A}-{B}\n#enddef\n{P x(y z)}\n",
    "#define P A B\nv={A}-{B}\n#enddef\n{P (x)y}\n",
    "#define P A B\nv={A}-{B}\n#enddef\n{P x # note\n y}\n",
    '#define P A B\nv={A}-{B}\n#enddef\n{P x"a b"y <<c } d>>}\n',
    "#define O A\n#arg B\ndefault {A}#endarg\n#arg C\n3#endarg\n[t]\na={A}\nb={B}\n"
    "c={C}\n[/t]\n#enddef\n"
    '{O 1}\n{O 2 C=9}\n{O 3 (B=x y) C="p q"}\n{O 4 D=1}\n{O B=5}\n',
    "#define O A\na={A}\n#enddef\n{O 1 2}\n",
    "#define O A\na={A}\n#enddef\n{O}\n",
    "{MISSING}\n",
    "{}\n",
    "{M\n",
    (
        "#define A\nglobal#enddef\n#define IN\ni={A}\n#enddef\n#define OUT A\no={A}\n{IN}\n"
        "#enddef\n{OUT local}\n"
    ),
    "#define N_1\none#enddef\n#define PICK K\nv={N_{K}}\n#enddef\n{PICK 1}\n",
    (
        "#define M\na=1\n#enddef\n#define M\na=2\n#enddef\n{M}\n#undef M\n#ifdef M\nb=1\n"
        "#else\nb=2\n#endif\n"
    ),
    "#define M\n{LATER}\n#enddef\n#define LATER\na=1\n#enddef\n{M}\n",
    "#define M\n{M}\n#enddef\n{M}\n",
    "#define M\na=1\n",
    "#enddef\n",
    "#else\n",
    "#endif\n",
    "#ifdef X\na=1\n",
    "#define M\n#define N\n#enddef\n#enddef\n",
    (
        "#ifdef EASY\na=1\n#ifndef HARD\nb=1\n#else\nb=2\n#endif\n#else\n{MISSING}\n#error "
        "no\n#define Z\n#enddef\n#endif\n#ifdef Z\nz=1\n#endif\n"
    ),
    '#ifdef NO\na="\n#endif\n"\n#endif\nb=1\n',
    "#define M X\n#ifdef X\na=1\n#else\na=2\n#endif\n#enddef\n{M 1}\n",
    "#define M\n#ifdef ON\na=1\n#endif\n#enddef\n#define ON\n#enddef\n{M}\n",
    "#error stop\n",
    '#warning go on\na=1\n#deprecated 1 old\nb=2\n#textdomain mine\nc=_"x"\n',
    "#define M\n#deprecated 2 1.19 old\na=1\n#enddef\n{M}\n",
    "#define V\n1.18.8#enddef\n#ifver V >= 1.18\na=1\n#endif\n#ifver V < 1.9.20\nb=1\n"
    "#endif\n#ifnver V == 1.18.8\nc=1\n#endif\n"
    "#ifver V != 1.18.8.0\nd=1\n#endif\n",
    "#ifver NONE > 1\n#endif\n",
    'a="{LEFT_BRACE}x{RIGHT_BRACE}"\n',
    '#define Q\n"inner"#enddef\na="x {Q} y"\n',
    '#define H\na # b#enddef\nv="{H}"\nw={H}\nx=1\n',
    '#define P A\nv="<{A}>"\n#enddef\n{P "quoted"}\n',
    '#define P A\nv="{A}"\n#enddef\n{P "quoted text"}\n',
    '#define P A\nv="<{A}>"\n#enddef\n{P (  two   words )}\n',
    "#define E\n#enddef\n#define P A\nv=[{A}]\n#enddef\n{P {E}}\n",
    "#define T\n[t]\na=1\n[/t]\n#enddef\n{T}\n[+t]\nb=2\n[/t]\n",
]

FOLDERS = [
    {
        "main.cfg": "{./d}\n",
        "d/b.cfg": "[b]\n[/b]\n",
        "d/a.cfg": "[a]\n[/a]\n",
        "d/Z.cfg": "[Z]\n[/Z]\n",
        "d/x.txt": "[x]",
        "d/_final.cfg": "[last]\n[/last]\n",
        "d/_initial.cfg": "[first]\n[/first]\n",
        "d/sub/n.cfg": "[n]\n[/n]\n",
        "d/aa/_main.cfg": "[aa]\n[/aa]\n",
        "d/aa/o.cfg": "[o]\n[/o]\n",
        "d/.hidden.cfg": "[h]\n[/h]\n",
    },
    {
        "main.cfg": "{./d/}\n{M}\n",
        "d/_main.cfg": "{./m.cfg}\n",
        "d/m.cfg": "#define M\nm=1\n#enddef\n",
        "d/o.cfg": "o=1\n",
    },
    {
        "main.cfg": 'a="{./t.txt}"\n#ifhave ./t.txt\nb=1\n#endif\n#ifnhave ./u.txt\nc=1\n#endif\n',
        "t.txt": "some # text\n",
    },
    {"main.cfg": "{./none.cfg}\n"},
    {"main.cfg": "{./d/a.cfg}\n", "d/a.cfg": "{./../b.cfg}\n", "b.cfg": "b=1\n"},
]


def random_text(rng: Random) -> str:
    """Mostly valid markup that mixes macros, conditions and every form of value."""
    macros: dict[str, list[str]] = {}

    def piece(names: list[str]) -> str:
        words = [
            "sword",
            "5",
            "-20%",
            "a b",
            "x,y",
            "0.5",
            "yes",
            "p/q.png~BLIT",
            "$v",
            "n_1",
            "7:[1~3]",
            "+",
        ]
        choices = [rng.choice(words)] * 4 + [
            f'"{rng.choice(words)}  #"',
            f'_ "k^{rng.choice(words)}"',
            "<<{r}>>",
        ]
        choices += [f"{{{name}}}" for name in names] * 2
        values = [m for m in macros if m[0] == "V"]
        return (
            call(rng.choice(values), names)
            if values and rng.random() < 0.2
            else rng.choice(choices)
        )

    def call(name: str, names: list[str]) -> str:
        arguments = [
            rng.choice([f"({piece(names)})", "w", "12", '"a b"', *(f"{{{n}}}" for n in names)])
            for _ in macros[name]
        ]
        return "{{{}}}".format(
            rng.choice([" ", "  ", "\n" if name[0] == "B" else "\t"]).join([name, *arguments])
        )

    def value(names: list[str]) -> str:
        return rng.choice([" ", "", " + "]).join(
            piece(names) for _ in range(rng.choice([1, 1, 2, 3]))
        )

    def lines(depth: int, names: list[str]) -> str:
        text = ""
        for _ in range(rng.randint(1, 4)):
            roll, name = rng.random(), rng.choice(["t", "u", "attack"])
            blocks = [m for m in macros if m[0] == "B"]
            if roll < 0.2 and depth:
                text += f"[{rng.choice(['', '', '+'])}{name}]\n{lines(depth - 1, names)}[/{name}]\n"
            elif roll < 0.3 and depth:
                other = "#else\n" + lines(depth - 1, names) if rng.random() < 0.5 else ""
                text += (
                    f"#{rng.choice(['ifdef', 'ifndef'])} {rng.choice(['EASY', 'HARD', 'B1'])}\n"
                    f"{lines(depth - 1, names)}{other}#endif\n"
                )
            elif roll < 0.5 and blocks:
                text += call(rng.choice(blocks), names) + "\n"
            else:
                text += (
                    f"  {rng.choice(['a', 'b', 'c', 'd', 'e,f'])}{rng.choice(['=', ' = '])}"
                    f"{value(names)}{rng.choice(['', '', ' # note'])}\n"
                )
        return text

    text = ""
    for n in range(rng.randint(1, 4)):
        name, names = rng.choice("BV") + str(n), ["X", "Y"][: rng.randrange(3)]
        text += (
            f"#define {' '.join([name, *names])}\n"
            f"{lines(1, names) if name[0] == 'B' else value(names)}#enddef\n"
        )
        macros[name] = names
    return text + lines(2, []) + lines(2, [])


def family(rng: Random) -> str:
    """Unit types that inherit from each other, with variations, genders, and a movement type
    and a race of their own.
    """

    def some(**keys: object) -> Json:
        return {key: value for key, value in keys.items() if rng.random() < 0.45}

    def trait(name: str, compulsory: bool) -> str:
        return tag("trait", id=name, availability="musthave" if compulsory else None)

    def body(based: bool, leaf: bool) -> tuple[str, Json]:
        keys = some(
            hitpoints=rng.randint(5, 60),
            level=rng.randint(0, 3),
            experience=rng.randint(10, 90),
            cost=rng.randint(8, 40),
            movement=rng.randint(3, 8),
            alignment=rng.choice(["lawful", "chaotic", "liminal", "neutral", "odd"]),
            race=rng.choice(["human", "troll", "undead", "moth", "dwarf", "nobody"]),
            num_traits=rng.randrange(4),
            movement_type=rng.choice(["smallfoot", "fly", "flutter", "mounted", "nothing"]),
            undead_variation=rng.choice(["bat", "null"]),
            advances_to=rng.choice(["null", "Spearman", "Mage, Bowman"]),
        )
        keys |= {"ignore_race_traits": "yes"} if rng.random() < 0.1 else {}
        keys |= (
            {"add_to_hitpoints": rng.randint(-3, 9)}
            if based and "hitpoints" not in keys and rng.random() < 0.2
            else {}
        )
        text = ""
        for n in range(rng.randrange(4)):
            special = (
                tag("damage", id="s", multiply=rng.choice([0.29, 0.57, 1.15, 2]))
                if rng.random() < 0.5
                else tag("slow", id="slow")
            )
            whole = weapon(rng, n, [special] * (rng.random() < 0.4))
            partial = [
                tag("attack"),
                tag("attack", damage=rng.randint(1, 20)),
                tag("attack", __remove="yes" if leaf else None),
            ]
            text += rng.choice([whole, *partial]) if based else whole
        text += tag("defense", **some(forest=rng.choice([30, -70]), flat=50, village=-40)) * (
            rng.random() < 0.5
        )
        text += tag("resistance", **some(fire=rng.choice([50, 150]), blade=90, sonic=70)) * (
            rng.random() < 0.5
        )
        text += tag("abilities", tag(rng.choice(["skirmisher", "dummy"]), id=rng.choice("mn"))) * (
            rng.random() < 0.3
        )
        text += trait(rng.choice(["fearless", "strong", "odd"]), rng.random() < 0.5) * (
            rng.random() < 0.3
        )
        return text + tag("advancement", id="more") * (rng.random() < 0.2), keys

    text = tag(
        "movetype",
        tag("defense", flat=45, forest=-35) + tag("resistance", fire=200),
        name="flutter",
    )
    text += tag(
        "race",
        trait("fearless", False) + trait("dusty", True),
        id="moth",
        name="moth",
        plural_name="moths",
        num_traits=3,
        ignore_global_traits=rng.choice(["yes", "no"]),
        undead_variation="bug",
    )
    order = rng.sample(range(40), 40)
    for n in order:
        based = n > 3 and rng.random() < 0.7
        inner, keys = body(based, n >= 25)
        inner += tag("base_unit", id=f"Kin {rng.randrange(min(n, 25))}") if based else ""
        if rng.random() < 0.25:
            inherit = rng.random() < 0.7
            extra, more = body(inherit, False)
            inner += tag(
                "variation",
                extra,
                variation_id=rng.choice("vw"),
                inherit="yes" if inherit else None,
                **more,
            )
        elif rng.random() < 0.2:
            inner += tag(
                "female", tag("attack", damage=rng.randint(1, 9)), hitpoints=rng.randint(5, 60)
            )
            keys["gender"] = rng.choice(["male,female", "female"])
        text += tag("unit_type", inner, id=f"Kin {n}", **keys)
    return tag("units", text)


def text_of(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)


def recorded(node: Json) -> list[Any]:
    """A tree as the spec writes it: [sorted [key, text] pairs, [tag, tree] pairs]."""
    keys = sorted([key, text_of(value)] for key, value in (node["keys"] or {}).items())
    return [keys, [[name, recorded(child)] for name, child in node["children"]]]


def digest(tree: list[Any]) -> str:
    def flat(node: list[Any]) -> str:
        return "".join(f"{k}={v}\n" for k, v in node[0]) + "".join(
            f"[{n}]\n{flat(c)}[/{n}]\n" for n, c in node[1]
        )

    return hashlib.sha256(flat(tree).encode()).hexdigest()[:16]
