"""Seeded corpora with no groups in them: random words, random verse and random trees."""

import random

WORD_RECIPES = [
    {"recipe": "style"},
    {"recipe": "topic"},
    {"recipe": "versions"},
    {"transform": "words", "measure": "Js"},
    {"transform": "words", "measure": "cosine"},
    {"transform": "words", "measure": "delta", "most_frequent": 100},
    {"transform": "chars", "measure": "Jb", "ngrams": 3},
]
TREE_RECIPES = [
    {"recipe": "encoding"},
    {"transform": "e", "measure": "Jb"},
    {"transform": "p", "measure": "Js"},
    {"transform": "p", "measure": "Os"},
]
TAGS = ["div", "p", "hi", "q", "list", "item", "seg", "name"]


def word_source(chance):
    """Gives so many words of an invented language, all as likely or by Zipf's law."""
    syllables = [first + vowel for first in "bdfgklmnprstvz" for vowel in "aeiou"]
    size = chance.choice([100, 500, 3000])
    words = ["".join(chance.choices(syllables, k=chance.randint(1, 3))) for _ in range(size)]
    if chance.random() < 0.5:
        words = [word for rank, word in enumerate(words, 1) for _ in range(size // rank)]
    return lambda count: " ".join(chance.choices(words, k=count))


def tree(chance, tags, leaves):
    if leaves == 1:
        return "word"
    inside, tag = chance.randint(1, leaves - 1), chance.choice(tags)
    return f"<{tag}>{tree(chance, tags, inside)}</{tag}>{tree(chance, tags, leaves - inside)}"


def noise(seed, sizes=(8, 12, 20, 40, 60, 120, 250)):
    """Documents by name, and the options to group them by. Their lengths may differ 30-fold."""
    chance = random.Random(seed)
    words, documents, kind = word_source(chance), range(chance.choice(sizes)), seed % 10
    if kind < len(WORD_RECIPES):
        least, most = chance.choice([(200, 200), (100, 400), (30, 1000), (20, 60)])
        lengths = [round(least * (most / least) ** chance.random()) for _ in documents]
        texts, options = [f"<p>{words(length)}</p>" for length in lengths], WORD_RECIPES[kind]
    elif kind == len(WORD_RECIPES):
        lines = chance.choice([(14, 14), (8, 40), (12, 20)])
        texts = [
            "".join(f"<l>{words(chance.randint(3, 8))}</l>" for _ in range(chance.randint(*lines)))
            for _ in documents
        ]
        options = {"recipe": "form"}
    else:
        tags, leaves = TAGS[: chance.randint(4, 8)], chance.choice([(40, 40), (20, 100)])
        texts = [tree(chance, tags, chance.randint(*leaves)) for _ in documents]
        options = chance.choice(TREE_RECIPES)
    return {f"{n:03}": f"<text>{text}</text>" for n, text in enumerate(texts)}, options
