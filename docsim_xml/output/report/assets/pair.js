// Two documents side by side, with what their score rests on.

const LISTED = 7;
const COUNTING = {
  set: "Each counts once, however often it occurs.",
  bag: "Each counts as often as both have it; further ones are not highlighted.",
  vector: "The score compares how much of each they have.",
  sequence: "The score also depends on their order, which the highlights do not show.",
  tree: "The score also depends on their order and nesting, which the highlights do not show.",
  meaning: "The score rests on meaning, so other words add to it too.",
};

const familyName = ({ name }) => name.replaceAll("-", " ");

function methodInWords(family) {
  const { lengths, description, measure, counting, table } = family;
  const span = lengths.length > 1 ? `${lengths[0]} to ${lengths.at(-1)}` : lengths[0];
  const what = (description || `Features of ${familyName(family)}`) + (span === 1 ? "" : `, in runs of ${span}`);
  let how = `Highlighted: what both have. ${COUNTING[counting]}`;
  if (table?.weights) how = "Highlighted: what both have, strongly where it weighs most.";
  if (table?.means) how = "Highlighted: what both use more than the corpus does, strongly where it weighs most.";
  return `${what}, scored by ${measure}. ${how}`;
}

function featureList(title, features) {
  const cells = (tag, first, ...counts) => element("tr", [first, ...counts].map((each) => element(tag, each)));
  return features.length > 0 && element("table",
    cells("th", title, "A", "B"),
    features.slice(0, LISTED).map(({ name, counts }) => cells("td", isolated(shortened(name, 60)), ...counts.map(number))));
}

function featureLists(evidence) {
  const { shared, family: { counting, table } } = evidence;
  const leading = counting === "set" ? "Only in" : counting === "vector" ? "Stronger in" : "More in";
  return element("div.lists",
    featureList(table?.means ? "Both use more" : "In both", shared.filter((each) => !each.isRare)),
    featureList("Both use less", shared.filter((each) => each.isRare)),
    featureList(`${leading} A`, evidence.leading(0)),
    featureList(`${leading} B`, evidence.leading(1)));
}

const highlighted = (text, level, plain = (same) => same) =>
  level ? element(level === FULL ? "mark" : "mark.faint", text) : plain(text);

/** Runs of neighbours that are `same`, as { first, items }. */
function runsOf(items, same) {
  const runs = [];
  for (const item of items) {
    if (runs.length && same(runs.at(-1).first, item)) runs.at(-1).items.push(item);
    else runs.push({ first: item, items: [item] });
  }
  return runs;
}

function markedText(doc, tokens) {
  const pieces = (doc.text ?? "").split("\t").map((text) => ({ text, level: 0 }));
  for (const { first, last, level } of tokens) {
    for (let at = first; at <= last; at++) pieces[at].level = Math.max(pieces[at].level, level);
  }
  const lines = [[]];
  pieces.forEach((piece, at) => {
    if (piece.text === " ") piece.level ||= Math.min(pieces[at - 1]?.level ?? 0, pieces[at + 1]?.level ?? 0);
    if (piece.text === "\n") lines.push([]);
    else lines.at(-1).push(piece);
  });
  return textView(doc, (_, line) => runsOf(lines[line], (a, b) => a.level === b.level)
    .map(({ first, items }) => highlighted(items.map(({ text }) => text).join(""), first.level)));
}

/** Features of markup or form are not in the words, so they stand below their line. */
function annotatedText(doc, tokens) {
  const lines = [];
  for (const token of tokens) (lines[token.line] ??= []).push(token);
  const chip = ({ first: { name, level }, items }) =>
    highlighted(shortened(name, 60) + (items.length > 1 ? ` ×${items.length}` : ""), level, (text) => element("span", text));
  const same = (a, b) => a.name === b.name && a.level === b.level;
  return textView(doc, (line) => line, (at) => lines[at] && element("div.beside", runsOf(lines[at], same).map(chip)));
}

function evidenceView(family, docs) {
  const evidence = new Evidence(family, docs);
  const side = (doc, which) => {
    const tokens = evidence.marked(which);
    const told = [doc.group && `group ${doc.group.number}`, doc.label, doc.share < 1 && "opening only"];
    return element("div",
      element("h4", `${"AB"[which]}: `, element("a", { href: `#document/${doc.id}` }, isolated(doc.title)),
        element("small", told.filter(Boolean).join(" · ") || "in no group")),
      doc.traits && element("p.note.traits", doc.traits),
      (family.symbols ? markedText : annotatedText)(doc, tokens));
  };
  const bothCarried = docs.every((doc) => doc.text !== undefined);
  return [
    bothCarried && [note(methodInWords(family)), featureLists(evidence)],
    bothCarried && evidence.isPartial && note(
      `The lists cover the corpus's ${number(family.table.features.length)} weightiest features. ` +
      "Others are highlighted only if both texts have them in what is shown here."),
    element("div.sides", docs.map(side)),
  ];
}

/** The families that count for a pair, with their shares of its score. */
function contributions(corpus, docs, pair) {
  const counting = corpus.families
    .map((family, id) => ({ family, score: pair.parts[id], has: docs.map((doc) => family.sizes[doc.place] !== 0) }))
    .filter(({ family, has }) => (family.optional ? has.every(Boolean) : has.some(Boolean)));
  const total = counting.reduce((sum, { family }) => sum + family.weight, 0);
  return counting
    .map(({ family, score, has }) => ({ family, score: has.every(Boolean) ? score : 0, share: family.weight / total }))
    .sort((a, b) => b.share - a.share);
}

function pairView(corpus, a, b) {
  const pair = corpus.pair(a, b);
  if (!pair) return null;
  const docs = [a, b];
  const parts = docs.every((doc) => doc.text !== undefined) ? contributions(corpus, docs, pair) : [];
  const details = element("div");
  const show = (family) => details.replaceChildren(element("div", evidenceView(family, docs)));
  const choice = ({ family, score, share }, rank) => {
    const radio = element("input", { type: "radio", name: "family" }, rank === 0 && { checked: "" });
    radio.onchange = () => show(family);
    return element("label", radio,
      element("span.what", familyName(family), " ", element("small", percent(share))),
      bar(score), element("span.figure", score.toFixed(2)));
  };
  show(parts[0]?.family ?? corpus.families[0]);
  const content = [
    trail(corpus, a, b),
    heading(isolated(a.title), " and ", isolated(b.title)),
    element("p.verdict", element("b", scoreText(pair.score)), element("span.note", "similarity, from 0 to 1")),
    parts.length > 1 && [
      note("It is the mean of these scores, each with its weight. Choose one to see it in the texts."),
      element("div.families", { role: "radiogroup", "aria-label": "Parts of the score" }, parts.map(choice)),
    ],
    details,
  ];
  return { content, lit: nodesOf(docs), chosen: [...nodesOf(docs)], frame: true, wide: true };
}
