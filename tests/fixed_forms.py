"""Poems of nine fixed forms in an invented language, with no stanza markup."""

from random import Random

CONSONANTS, VOWELS = "bdgklmnprstvz", "aeiou"
FAULTY_RHYMES = 0.05


def repeated(stanza, times):
    return [f"{letter}{turn}" for turn in range(times) for letter in stanza]


def sestina(_):
    scheme, words = [], ["=a", "=b", "=c", "=d", "=e", "=f"]
    for _ in range(6):
        scheme += words
        words = [words[place] for place in (5, 0, 4, 1, 3, 2)]
    return scheme + words[:3]


# A label for each line: like labels rhyme, capitals repeat the line, and = repeats the end-word.
FORMS = {
    "sonnet": lambda r: (
        r.choice(["abbaabba", "abbaabba", "abbacddc"]) + r.choice(["efgefg", "efefef", "eefggf"])
    ),
    "rondel": lambda r: "ABbaabABabbaA" + r.choice(["", "B"]),
    "sestina": sestina,
    "terza-rima": lambda r: [f"r{n + step}" for n in range(r.randint(4, 30)) for step in (0, 1, 0)],
    "ottava-rima": lambda r: repeated("abababcc", r.randint(1, 10)),
    "ghazal": lambda r: ["a", "a", *(x for n in range(r.randint(3, 9)) for x in (f"x{n}", "a"))],
    "ritornello": lambda r: repeated("aba", r.randint(1, 8)),
    "couplets": lambda r: repeated("aa", r.randint(4, 30)),
    "quatrains": lambda r: repeated("abab", r.randint(2, 12)),
}


def poem(form, random):
    """The lines of one poem. Its metre varies, and a few of its rhymes fail."""

    def word(syllables):
        return "".join(random.choice(CONSONANTS) + random.choice(VOWELS) for _ in range(syllables))

    metre = random.choice([8, 10, 11, 11, 11, 13])
    lines, endings, refrains, end_words = [], {}, {}, {}
    for place, label in enumerate(FORMS[form](random)):
        ending = endings.setdefault(label.lower(), word(2)[1:])
        last = word(1) + "t" + (word(2)[1:] if random.random() < FAULTY_RHYMES else ending)
        last = end_words.setdefault(label, last) if label[0] == "=" else last
        length = 5 if form == "ritornello" and place % 3 == 0 else metre
        start = word(length - 3 + random.choice([-1, 0, 0, 0, 1]))
        line = " ".join([start[at : at + 4] + "n" for at in range(0, len(start), 4)] + [last])
        lines.append(refrains.setdefault(label, line) if label.isupper() else line)
    return lines


def verse(lines):
    return "<lg>" + "".join(f"<l>{line}</l>" for line in lines) + "</lg>"


def corpus(each=15, seed=0):
    """XML by name. A poem's form stands before the dot in its name."""
    random = Random(seed)
    return {f"{form}.{n}": verse(poem(form, random)) for form in FORMS for n in range(each)}
