"""Seeded nonsense: well-formed TEI that no schema allows, odd values, and damaged files."""

import re
from itertools import count
from xml.sax.saxutils import quoteattr

ODD = [
    "", " ", "0", "-1", "1", "3", "1e9", "99999999999999999999", "0.5", "nan", "inf", "1-3", "1,1,2",
    "true", "[]", "[1]", "{}", '"', "'", "\\", "/", ".", "..", "*", "//", "@n", "l", "lg", "//l[1]",
    "/*", "text()", "all", "é", "\t", "\n", "%", "<", "&", "x" * 300, "#A", "sentence", "en", "a:b",
    "(", "²", "٣", "9" * 5000, "@", "l/@", "//@n", "0-words", "3-words-every-0", "2-words-every-9",
    "99999999999999999999-words", "a=", "=", "l[", "l[@n]", "poem", "pb", "A,A",
]  # fmt: skip
_SIGLA = ["#A", "#B", "#A #B", "#C", "A B*", "#Bc", "#g", "#A #A"]
_POINTERS = ["#a", "#b", "#c", "#a #b", "#range(a,b)", "other.xml#a"]
_METRES = [
    "-+|-+/",
    "-+-+/-+",
    "(-+)+",
    "-uu|--",
    "6+6",
    "11",
    "iambic pentameter",
    "((",
    "|/",
    "0+0",
]
_VALUES = {
    "wit": _SIGLA, "hand": _SIGLA, "who": _SIGLA, "met": _METRES, "real": _METRES,
    **dict.fromkeys(["from", "to", "target", "spanTo", "copyOf", "next", "prev", "corresp"], _POINTERS),
    **dict.fromkeys(["xml:id", "sID", "eID", "label", "lemma", "norm"], ("a", "b", "c", "A", "g")),
    **dict.fromkeys(["n", "loc", "varSeq", "quantity", "extent"], ("1", "2", "3", "1-2", "1.2")),
    "rhyme": ["a", "abab", "aa bb", "a-x", "(ab)*", "cross", "ABAB"], "part": ["I", "M", "F", "Y"],
    "type": ["lac", "poem", "edition", "a.c.", "om"], "break": ["no", "yes"],
    "unit": ["character", "line"], "xml:lang": ["en", "la", "fr", "ru", "zh"],
}  # fmt: skip
_USUAL = {
    "div": ("lg l p sp head listApp div", "type met rhyme n xml:lang"),
    "lg": ("l l l l lg head", "rhyme met real type"), "sp": ("speaker l p stage", "who"),
    "l": ("", "n xml:id met real rhyme part next prev copyOf"), "p": ("", "n xml:id copyOf"),
    "app": ("lem rdg rdg rdgGrp witDetail", "from to loc"), "rdgGrp": ("lem rdg", "wit"),
    "lem": ("", "wit xml:id"), "rdg": ("", "wit wit type varSeq hand xml:id"), "listApp": ("app", ""),
    "witDetail": ("", "wit target type"), "choice": ("sic corr orig reg abbr expan", ""),
    "subst": ("add del", ""), "w": ("", "lemma norm"), "rhyme": ("", "label"),
    "listTranspose": ("transpose", ""), "transpose": ("ptr ptr", ""),
    **dict.fromkeys(["hi", "note", "del", "add", "supplied", "restore", "seg"], ("", "xml:id")),
}  # fmt: skip
_EMPTY = {
    "lb": "break n", "pb": "n break", "gap": "quantity unit extent", "anchor": "xml:id", "ptr": "target",
    "delSpan": "spanTo", "addSpan": "spanTo", "undo": "target", "caesura": "",
    **dict.fromkeys(["lacunaStart", "lacunaEnd", "witStart", "witEnd"], "wit"),
}  # fmt: skip
_INLINE = [*_EMPTY, *"app app app choice subst w w rhyme hi note del add supplied restore seg".split()]  # noqa: SIM905 # fmt: skip
_HEADER = '<teiHeader><listWit xml:id="g"><witness xml:id="A"/><witness xml:id="B"/></listWit></teiHeader>'
WORD = re.compile("q[a-p]+z")
"""Each word of a random edition is like this, and occurs once."""


def random_edition(rng):
    numbers = count(1)

    def word():
        letters = "".join(chr(ord("a") + int(digit, 16)) for digit in f"{next(numbers):x}")
        return f"q{letters}z" + rng.choice([" ", " ", " ", "\n", ". ", "", "-", "\u00ad", "’ "])

    def element(name, depth):
        if rng.random() < 0.05:
            name = rng.choice([*_USUAL, *_EMPTY])
        children, usual = _USUAL.get(name, ("", _EMPTY.get(name, "")))
        keys = [
            each for each in usual.split() if rng.random() < 1.2 / len(usual.split()) ** 0.7 / 1.5
        ]
        values = {key: rng.choice(ODD if rng.random() < 0.1 else _VALUES[key]) for key in keys}
        inside = "".join(
            element(rng.choice(children.split() or _INLINE), depth + 1)
            if depth < 6 and (children or rng.random() < 0.25)
            else word()
            for _ in range(0 if name in _EMPTY else rng.randint(depth < 3, 5))
        )
        attributes = "".join(f" {key}={quoteattr(value)}" for key, value in values.items())
        return f"<{name}{attributes}>{inside}</{name}>"

    body = "\n".join(element(name, 1) for name in ("lg", "div"))
    if rng.random() < 0.3:
        places = sorted(rng.choices([each.start() for each in re.finditer("<", body)], k=2))
        body = f'{body[: places[0]]}<l sID="a"/>{body[places[0] : places[1]]}<l eID="a"/>{body[places[1] :]}'
    return f"<TEI>{_HEADER}<text><body><p>{word()}</p>{body}</body></text></TEI>"


def mutated(text, rng, inserts):
    parts = re.findall(r"<[^>]*>|\w+|.", text, re.DOTALL)
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(parts))
        parts[place : place + (rng.random() < 0.3)] = [rng.choice(inserts)]
    return "".join(parts)
