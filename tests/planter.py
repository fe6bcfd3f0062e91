"""Plants seeded slips in the text of XML files, knowing nothing of how they are looked for."""

# ruff: noqa: RET503, SIM102

import random
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

TOKEN = re.compile(r"<!--.*?-->|<[?!].*?>|<(/?)([\w:.-]+)((?:[^>\"]|\"[^\"]*\")*?)(/?)>", re.DOTALL)
ATTRIBUTE = re.compile(r'\s([\w:]+)="([^"]*)"')
KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"


class Element:
    def __init__(self, file, match, parent):
        self.file, self.name, self.parent, self.children = file, match[2], parent, []
        self.start, self.opened = match.span()
        self.closing = self.end = match.end()
        self.attributes = {
            each[1]: (each[2], match.start(3) + each.start(), match.start(3) + each.end())
            for each in ATTRIBUTE.finditer(match[3])
        }


class Planted(NamedTuple):
    kind: str
    file: str
    lines: set
    """Where the change is, and for a lost child its parent's line."""
    change: str


def elements_of(file, text):
    """Those outside the header."""
    found, open_ones = [], [None]
    for match in TOKEN.finditer(text):
        if match[1]:
            closed = open_ones.pop()
            closed.closing, closed.end = match.span()
            if closed.name == "teiHeader":
                del found[found.index(closed) :]
        elif match[2]:
            found.append(element := Element(file, match, open_ones[-1]))
            if element.parent:
                element.parent.children.append(element)
            if not match[4]:
                open_ones.append(element)
    return found[1:]


def mistyped(word, rng):
    while True:
        at = rng.randrange(len(word))
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        beside = KEYBOARD[KEYBOARD.find(letter.lower()) - 1].strip() or "s"
        typed = rng.choice(
            [head + tail, head + letter * 2 + tail, head + beside + tail,
             head + tail[:1] + letter + tail[1:], head + letter + beside + tail]
        )  # fmt: skip
        if typed != word and typed[:1].isalpha():
            return typed


class Planter:
    """Each kind gives its edits, as (start, end, new text), or None if the element does not suit."""

    def __init__(self, texts):
        self.texts, self.by_name = texts, defaultdict(list)
        self.having, self.values = Counter(), defaultdict(Counter)
        self.holding, self.single, self.mixed, self.empty = (Counter() for _ in range(4))
        for file, text in texts.items():
            for each in elements_of(file, text):
                self.by_name[each.name].append(each)
                for key, (value, *_) in each.attributes.items():
                    self.having[each.name, key] += 1
                    self.values[each.name, key][value] += 1
                for child, number in Counter(c.name for c in each.children).items():
                    self.holding[each.name, child] += 1
                    self.single[each.name, child] += number == 1
                inner = [
                    each.opened,
                    *(x for c in each.children for x in (c.start, c.end)),
                    each.closing,
                ]
                has_text = any(
                    text[a:b].strip() for a, b in zip(inner[::2], inner[1::2], strict=True)
                )
                self.mixed[each.name] += has_text
                self.empty[each.name] += not (has_text or each.children)
        self.names = sorted(name for name, some in self.by_name.items() if len(some) >= 100)

    @classmethod
    def of_folder(cls, folder):
        paths = sorted(Path(folder).rglob("*.xml"))
        return cls(
            {str(p.relative_to(folder).with_suffix("")): p.read_text("utf-8") for p in paths}
        )

    def usual(self, number, name):
        return number >= 0.9 * len(self.by_name[name])

    def whole(self, each):
        return self.texts[each.file][each.start : each.end]

    def attribute(self, each, rng, suits):
        keys = [key for key, (value, *_) in each.attributes.items() if suits(key, value)]
        return (key := rng.choice(keys), *each.attributes[key]) if keys else None

    def revalued(self, each, rng, suits, change):
        if found := self.attribute(each, rng, suits):
            key, value, start, end = found
            return [(start + 1, end, f'{key}="{change(value)}"')]

    def is_closed(self, each):
        def suits(key, value):
            values = self.values[each.name, key]
            return len(values) < 40 and values[value] >= 20 and value.isalpha() and len(value) > 2

        return suits

    def renamed(self, each, name):
        edits = [(each.start + 1, each.start + 1 + len(each.name), name)]
        return edits + [(each.closing, each.end, f"</{name}>")] * (each.closing < each.end)

    def is_required(self, each):
        return self.usual(self.holding[each.parent.name, each.name], each.parent.name) and (
            sum(other.name == each.name for other in each.parent.children) == 1
            and each.parent.name in self.names
        )

    def plant_misspelt_element(self, each, rng):
        name = mistyped(each.name, rng)
        return name not in self.by_name and self.renamed(each, name)

    def plant_retagged_element(self, each, rng):
        name = rng.choice(self.names)
        return not self.holding[each.parent.name, name] and self.renamed(each, name)

    def plant_misplaced_element(self, each, rng):
        other = rng.choice(self.by_name[rng.choice(self.names)])
        if each.closing < each.end and not self.holding[each.name, other.name]:
            return [(each.opened, each.opened, f"<{other.name}>so</{other.name}>")]

    def plant_missing_child(self, each, rng):
        return self.is_required(each) and [(each.start, each.end, "")]

    def plant_doubled_child(self, each, rng):
        pair = each.parent.name, each.name
        if self.is_required(each) and self.single[pair] > 0.9 * self.holding[pair]:
            return [(each.end, each.end, self.whole(each))]

    def plant_swapped_children(self, each, rng):
        first, second = [*each.parent.children, None][:2]
        if each is first and second and self.is_required(each) and second.closing < second.end:
            if second.name != each.name and not self.usual(
                self.mixed[each.parent.name], each.parent.name
            ):
                return [(each.start, each.end, ""), (second.end, second.end, self.whole(each))]

    def plant_stray_text(self, each, rng):
        if each.children and self.mixed[each.name] < 0.01 * len(self.by_name[each.name]):
            at = rng.choice(each.children).end
            return [(at, at, rng.choice(["x", "and so on", ".", "&gt;"]))]

    def plant_emptied_element(self, each, rng):
        if self.empty[each.name] < 0.01 * len(self.by_name[each.name]) and not each.children:
            return [(each.opened, each.closing, "")]

    def plant_missing_attribute(self, each, rng):
        found = self.attribute(
            each, rng, lambda key, _: self.usual(self.having[each.name, key], each.name)
        )
        return found and [(found[2], found[3], "")]

    def plant_misspelt_attribute(self, each, rng):
        found = self.attribute(
            each, rng, lambda key, _: ":" not in key and self.having[each.name, key] > 50
        )
        if found and (key := mistyped(found[0], rng)) not in each.attributes:
            return [(found[2] + 1, found[3], f'{key}="{found[1]}"')]

    def plant_misspelt_value(self, each, rng):
        return self.revalued(each, rng, self.is_closed(each), lambda value: mistyped(value, rng))

    def plant_miscased_value(self, each, rng):
        change = rng.choice([lambda value: value[0].swapcase() + value[1:], str.swapcase])
        return self.revalued(each, rng, self.is_closed(each), change)

    def plant_broken_pattern(self, each, rng):
        def change(value):
            at = rng.randrange(len(value))
            return value[:at] + rng.choice("Ol=_ ") + value[at + 1 :]

        return self.revalued(each, rng, lambda _, value: re.fullmatch(r"[\d+-]{3,}", value), change)

    def plant_dead_pointer(self, each, rng):
        def suits(_, value):
            return re.fullmatch(r"#\w+", value) and f'id="{value[1:]}"' in self.texts[each.file]

        change = rng.choice(
            [lambda v: "#" + mistyped(v[1:], rng), lambda v: v[1:], lambda _: "#nemo"]
        )
        edits = self.revalued(each, rng, suits, change)
        is_sound = edits and f'id="{edits[0][2].partition("#")[2] or " "}' in self.texts[each.file]
        return not is_sound and edits

    def plant_duplicate_id(self, each, rng):
        ids = re.findall(r'xml:id="([^"]*)"', self.texts[each.file][: each.start])
        return ids and self.revalued(each, rng, lambda key, _: key == "xml:id", lambda _: ids[-1])

    def plant_wrong_number(self, each, rng):
        def change(value):
            return rng.choice([int(value) + 1, int(value) + 10, int(value) + 3, value + value[-1]])

        return self.revalued(each, rng, lambda key, value: key == "n" and value.isdigit(), change)

    def plant_lost_number(self, each, rng):
        same = [other for other in each.parent.children if other.name == each.name]
        if each.attributes.get("n", [""])[0].isdigit() and each in same[1:-1]:
            after = same[same.index(each) + 1]
            return [(after.start, after.start, ""), (each.start, each.end, "")]

    def plant_lost_tags(self, each, rng):
        parent = each.parent.name
        if self.mixed[parent] < 0.01 * len(self.by_name[parent]) and not each.children:
            inner = self.texts[each.file][each.opened : each.closing].strip()
            return inner and [(each.start, each.end, inner)]

    def plant_moved_out(self, each, rng):
        outer = each.parent.parent
        if outer and each is each.parent.children[-1] and not self.holding[outer.name, each.name]:
            return [
                (each.parent.end, each.parent.end, self.whole(each)),
                (each.start, each.end, ""),
            ]

    def plant_nested_in_itself(self, each, rng):
        if each.closing < each.end and not self.holding[each.name, each.name]:
            tag = self.texts[each.file][each.start : each.opened]
            return [(each.start, each.start, tag), (each.end, each.end, f"</{each.name}>")]

    def plant_blank_value(self, each, rng):
        return self.revalued(
            each, rng, lambda key, _: self.having[each.name, key] > 100, lambda _: ""
        )

    def plant_foreign_value(self, each, rng):
        return self.revalued(each, rng, self.is_closed(each), lambda _: rng.choice(["todo", "xxx"]))

    def plant_foreign_attribute(self, each, rng):
        key = rng.choice(["who", "type", "target", "met"])
        at = each.start + 1 + len(each.name)
        return not self.having[each.name, key] and [(at, at, f' {key}="x"')]

    def plant(self, seed, number=20):
        """The texts with slips of as many kinds as they allow, and what was planted."""
        rng, chosen = random.Random(seed), []
        kinds = [name for name in dir(self) if name.startswith("plant_")]
        rng.shuffle(kinds)
        while len(chosen) < number:
            kind = kinds.pop(0)
            for _ in range(300):
                each = rng.choice(self.by_name[rng.choice(self.names)])
                is_near = any(
                    e.file == each.file and abs(e.start - each.start) < 1500 for _, e, _ in chosen
                )
                edits = not is_near and getattr(self, kind)(each, rng)
                if edits and not any(
                    e.file == each.file and a < d and c < b
                    for _, e, others in chosen for a, b, _ in others for c, d, _ in edits
                ):  # fmt: skip
                    chosen.append((kind.removeprefix("plant_"), each, edits))
                    kinds.append(kind)
                    break
        return self.applied(chosen)

    def applied(self, chosen):
        texts, by_file, planted = dict(self.texts), defaultdict(list), []
        for _, each, edits in chosen:
            by_file[each.file] += edits
        for file, edits in by_file.items():
            for start, end, new in sorted(edits, reverse=True):
                texts[file] = texts[file][:start] + new + texts[file][end:]
        for kind, each, edits in chosen:
            places = [
                each.parent.start
                if kind == "missing_child"
                else edits[-(kind == "swapped_children")][0]
            ]
            places += [each.start] * (kind in ("missing_attribute", "emptied_element"))
            moved = [
                place + sum(len(new) - (b - a) for a, b, new in by_file[each.file] if a < place)
                for place in places
            ]
            lines = {texts[each.file].count("\n", 0, place) + 1 for place in moved}
            planted.append(
                Planted(
                    kind, each.file, lines, f"{each.parent.name}/{each.name} {edits[0][2][:40]}"
                )
            )
        return texts, planted


def ranks(planted, findings):
    """For each slip, the places in the list of the findings on its line."""
    return [
        [
            rank
            for rank, each in enumerate(findings, 1)
            if each.document == slip.file and each.line in slip.lines
        ]
        for slip in planted
    ]
