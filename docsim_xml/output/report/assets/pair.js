// Two documents side by side, with what their score rests on.

const LISTED = 6;
const LONGEST_FEATURE = 60; // letters
/** The first of these that is true of a measure describes it. */
const COUNTING = {
  once: "Each counts once, however often it occurs.",
  shared: "Each counts as often as both have it; further ones are not highlighted.",
  vectors: "The score compares how much of each they have.",
  order: "The score also depends on their order, which the highlights do not show.",
  nesting: "The score also depends on their order and nesting, which the highlights do not show.",
  meaning: "The score rests on meaning, so other words add to it too.",
};

const familyName = ({ name }) => name.replaceAll("-", " ");

function methodInWords(family) {
  const { lengths, description, measure, counting, table } = family;
  const span = lengths.length > 1 ? `${lengths[0]} to ${lengths.at(-1)}` : lengths[0];
  const what =
    (description || `Features of ${familyName(family)}`) +
    (span === 1 ? "" : `, in runs of ${span}`);
  const trait = Object.keys(COUNTING).find((each) => counting[each]);
  let how = `Highlighted: what both have. ${COUNTING[trait] ?? ""}`;
  if (table?.weights) how = "Highlighted: what both have, strongly where it weighs most.";
  if (table?.means)
    how =
      "Highlighted: what both use more than the corpus does, strongly where it weighs most. Figures are per 1,000.";
  return `${what}, scored by ${measure}. ${how}`;
}

function featureLists(evidence) {
  const {
    shared,
    docs,
    family: { counting, table },
  } = evidence;
  const figure = (count, side) =>
    table?.totals ? ((1000 * count) / table.totals[docs[side].id]).toFixed(1) : number(count);
  const cells = (tag, ...content) =>
    element(
      "tr",
      content.map((each) => element(tag, each)),
    );
  const list = (title, features) =>
    features.length > 0 &&
    element(
      "table.numbers",
      cells("th", title, "A", "B"),
      features
        .slice(0, LISTED)
        .map(({ name, counts }) =>
          cells("td", isolated(shortened(name, LONGEST_FEATURE)), ...counts.map(figure)),
        ),
    );
  const leading = counting.once ? "Only in" : counting.vectors ? "Stronger in" : "More in";
  return element(
    "div.lists",
    list(
      table?.means ? "Both use more" : "In both",
      shared.filter((each) => !each.isRare),
    ),
    list(
      "Both use less",
      shared.filter((each) => each.isRare),
    ),
    list(`${leading} A`, evidence.leading(0)),
    list(`${leading} B`, evidence.leading(1)),
  );
}

/** A line's features, each once with its count. */
function chips(tokens) {
  const kinds = new Map();
  for (const { name, level } of tokens) {
    const key = level + name;
    kinds.set(key, { name, level, count: (kinds.get(key)?.count ?? 0) + 1 });
  }
  return [...kinds.values()].map(({ name, level, count }) =>
    highlighted([isolated(shortened(name, LONGEST_FEATURE)), count > 1 && ` ×${count}`], level),
  );
}

/** Only what was scored is painted, and the spaces that join it: no comma, and no stop word. */
function markedLines(family, doc, tokens) {
  const symbols = symbolsOf(family, doc).map((symbol) => ({ ...symbol, level: 0 }));
  for (const { first, last, level } of tokens) {
    for (const symbol of symbols.slice(Math.max(first, 0), last + 1))
      symbol.level = Math.max(symbol.level, level);
  }
  const spans = [];
  symbols.forEach(({ start, end, level }, at) => {
    const before = symbols[at - 1];
    if (before && doc.text.slice(before.end, start) === " ")
      spans.push([before.end, start, Math.min(before.level, level)]);
    if (level) spans.push([start, end, level]);
  });
  return paintedLines(doc, spans);
}

/** Features of markup or form are not in the words, so they stand beside their line. */
function annotatedLines(doc, tokens) {
  const lines = [];
  for (const token of tokens) (lines[token.line] ??= []).push(token);
  return textLines(doc, (line, at) =>
    lines[at] ? [element("span", line), element("span.beside", chips(lines[at]))] : line,
  );
}

function sideHeading(corpus, doc, which) {
  const told = [corpus.groupName(doc), doc.label, doc.share < 1 && "opening only"];
  return element(
    "h3.side",
    `${"AB"[which]}: `,
    element("a", { href: `#document/${doc.id}` }, isolated(doc.title)),
    " ",
    element("small", joined(told)),
  );
}

/** For the measures that count what is shared, the three numbers from which the score follows. */
function tally({ family: { counting }, features, isPartial }) {
  if (isPartial || !counting.shared) return null;
  const total = (countOf) =>
    number(
      [...features.values()].reduce(
        (sum, { counts }) => sum + Math.min(countOf(...counts), counting.once ? 1 : Infinity),
        0,
      ),
    );
  return element(
    "p.tally",
    `A has ${total((a) => a)} and B has ${total((_, b) => b)}; they share ${total(Math.min)}.`,
  );
}

function evidenceView(corpus, family, docs) {
  const evidence = new Evidence(family, docs);
  const lines = docs.map((doc, side) =>
    family.symbols
      ? markedLines(family, doc, evidence.marked(side))
      : annotatedLines(doc, evidence.marked(side)),
  );
  const starts = [[0, 0], ...(family.isWording ? corpus.answeringLines(...docs) : [])];
  const stretches = starts.map((start, at) =>
    lines.map((its, side) =>
      element(`div.text.${"ab"[side]}`, its.slice(start[side], starts[at + 1]?.[side])),
    ),
  );
  const lists = [
    featureLists(evidence),
    evidence.isPartial &&
      note(
        `The lists cover the corpus's ${number(family.table.features.length)} weightiest features. ` +
          "Others are highlighted only if both texts have them in what is shown here.",
      ),
  ];
  return [
    docs.every((doc) => doc.text !== undefined) && [
      note(methodInWords(family)),
      tally(evidence),
      family.isWording ? disclosure("lists", "List them", lists) : lists,
    ],
    element(
      "div.sides.names",
      docs.map((doc, which) => sideHeading(corpus, doc, which)),
    ),
    element(
      "div.sides",
      docs[0].traits && docs.map((doc) => element("p.note.traits", doc.traits ?? "")),
      stretches,
      docs.map((doc) => element("div", whatIsMissing(doc))),
    ),
  ];
}

/** The families that count for a pair, with their shares of its score. */
function contributions(corpus, docs, pair) {
  const counting = corpus.families
    .map((family) => ({
      family,
      score: pair.parts[family.id],
      has: docs.map((doc) => family.sizes[doc.place] !== 0),
    }))
    .filter(({ family, has }) => (family.optional ? has.every(Boolean) : has.some(Boolean)));
  const total = counting.reduce((sum, { family }) => sum + family.weight, 0);
  return counting
    .map(({ family, score, has }) => ({
      family,
      score: has.every(Boolean) ? score : 0,
      share: family.weight / total,
    }))
    .sort((a, b) => b.share - a.share);
}

function pairView(corpus, a, b) {
  const pair = corpus.pair(a, b);
  if (!pair) return null;
  const docs = [a, b];
  const parts = docs.every((doc) => doc.text !== undefined)
    ? contributions(corpus, docs, pair)
    : [];
  const details = element("div");
  const { family: first } = parts.find(({ family }) => family.id === address.number("family")) ??
    parts[0] ?? { family: corpus.families[0] };
  const show = (family) =>
    details.replaceChildren(element("div", evidenceView(corpus, family, docs)));
  const choice = ({ family, score, share }) => {
    const radio = element(
      "input",
      { type: "radio", name: "family" },
      family === first && { checked: "" },
    );
    radio.onchange = () => {
      address.set({ family: family.id, lists: null });
      show(family);
    };
    return element(
      "label",
      radio,
      element("span.what", familyName(family), " ", element("small", percent(share))),
      bar(score),
      element("span.figure", score.toFixed(2)),
    );
  };
  show(first);
  const content = [
    trail(corpus, a, b),
    heading(isolated(a.title), " and ", isolated(b.title)),
    element(
      "p.verdict",
      element("b", scoreText(pair.score)),
      element("span.note", "similarity, from 0 to 1"),
    ),
    parts.length > 1 && [
      note(
        "It is the mean of these scores, each with its weight. Choose one to see it in the texts.",
      ),
      element(
        "div.families",
        { role: "radiogroup", "aria-label": "Parts of the score" },
        parts.map(choice),
      ),
    ],
    details,
  ];
  return { content, lit: nodesOf(docs), chosen: docs, frame: true, wide: true };
}
