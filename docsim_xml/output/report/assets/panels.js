// The panel's views. Each gives its content, and the nodes that the map should bring out.

/** So many documents of one node are listed outright; the rest wait behind a disclosure. */
const FEW_ALIKE = 3;
const MOST_LABELS = 12;

function trail(corpus, ...docs) {
  const groups = corpus.hasGroups ? [...new Set(docs.map((doc) => doc.group))] : [];
  const group = groups.length === 1 && groups[0];
  return element(
    "nav",
    { "aria-label": "Back to" },
    element("a", { href: "#" }, "Overview"),
    group && element("a", { href: `#group/${group.number}` }, group.title),
  );
}

function badge({ number, colours }) {
  const style = `color: ${colours.text}; background: ${colours.shade}; border-color: ${colours.rim}`;
  return element("span.badge.inked", { style }, String(number));
}

function groupRow(group) {
  const { name, marks, typical, members } = group;
  return element(
    "a",
    { href: `#group/${group.number}` },
    badge(group),
    element(
      "span.what",
      name ? isolated(name) : joined(marks.length ? marks.slice(0, 2) : [typical.title], "; "),
      element(
        "small.incipit",
        (name || marks.length > 0) && [isolated(typical.title), ": "],
        isolated(incipit(typical)),
      ),
    ),
    element("span.figure.note", number(members.length), element("span.spoken", " documents")),
  );
}

function documentRow(
  doc,
  remarks = [],
  quoted = element("small.incipit", { dir: "auto" }, incipit(doc)),
) {
  const told = joined([doc.label, ...remarks]);
  return element(
    "a",
    { href: `#document/${doc.id}` },
    element("span.what", isolated(doc.title), " ", element("span.note", told), quoted),
  );
}

function neighbourRow(corpus, doc, other, score) {
  const elsewhere = other.group !== doc.group && corpus.groupName(other);
  const label = `${scoreText(score)}: compare with ${other.title}`;
  return [
    documentRow(other, [elsewhere]),
    element(
      "a.compare",
      { href: `#pair/${doc.id}/${other.id}`, "aria-label": label },
      element("span.figure", scoreText(score)),
      element("span.verb", "Compare"),
    ),
  ];
}

/** Every document of the neighbouring nodes is named, and can be compared. */
function neighbourRows(name, corpus, doc, neighbours) {
  const entries = neighbours.flatMap(({ other, score }) => {
    const alike = corpus.alike(other);
    const named = alike.slice(0, FEW_ALIKE).map((each) => ({ other: each, score, rest: [] }));
    named.at(-1).rest = alike.slice(FEW_ALIKE);
    return named;
  });
  return rows(name, entries, ({ other, score, rest }) => {
    const rowOf = (each) => neighbourRow(corpus, doc, each, score);
    const summary = `${number(rest.length)} more that the recipe cannot tell from it`;
    const others = rest.length > 0 && rows(`like-${other.id}-rows`, rest, rowOf, 10);
    return [rowOf(other), others && disclosure(`like-${other.id}`, summary, others)];
  });
}

function overview(corpus) {
  const { groups, outliers, hasGroups, documents } = corpus;
  const labels = fromTemplate("labels");
  // The list is cut short where it would push the labels out of sight.
  const atFirst = labels ? FEW_GROUPS : MORE_ROWS;
  const content = [
    heading(hasGroups ? counted(groups.length, "group") : "No groups"),
    fromTemplate("findings"),
    note(
      hasGroups
        ? "Choose a group or a document, or a line on the map to see two texts side by side."
        : "These documents do not fall into groups. Choose one, or a line on the map to see two side by side.",
    ),
    hasGroups
      ? rows("groups", groups, groupRow, atFirst)
      : rows("documents", documents, documentRow, atFirst),
    labels,
    section(
      `In no group (${number(outliers.length)})`,
      outliers,
      rows("outliers", outliers, documentRow, 20),
    ),
  ];
  return { content };
}

function groupView(corpus, group) {
  const { members, marks, typical, facts, labels } = group;
  const rowOf = (doc) => documentRow(doc, [doc === typical && "most typical"]);
  const [usual, usualCount] = labels[0] ?? [];
  const rarity = new Map(labels.map(([label], rank) => [label, rank]));
  const isOther = ({ label }) => usualCount > 1 && label && label !== usual;
  const others = members.filter(isOther).sort((a, b) => rarity.get(b.label) - rarity.get(a.label));
  const rest = [...new Set([typical, ...members])].filter((doc) => !isOther(doc));
  const tally = labels
    .slice(0, MOST_LABELS)
    .map(([label, count]) => [isolated(label), ` ${number(count)}`]);
  const untold = labels.length > MOST_LABELS && counted(labels.length - MOST_LABELS, "other");
  const content = [
    trail(corpus),
    heading(group.title),
    note(facts),
    section(
      "What marks it out",
      marks,
      element(
        "ul.marks",
        marks.map((mark) => element("li", isolated(mark))),
      ),
    ),
    section("Labels", labels, element("p", joined([...tally, untold]))),
    section(
      `Members of another label (${number(others.length)})`,
      others,
      rows("others", others, rowOf, 20),
    ),
    section(others.length ? "The other members" : "Members", rest, rows("members", rest, rowOf)),
  ];
  return { content, lit: nodesOf(members), frame: true };
}

function whatIsMissing({ text, share }) {
  if (text === undefined) return note("This text is left out, to keep the report small.");
  if (share < 1) return note(`Only the opening is shown: ${percent(share)} of the text.`);
  return !text && note("It has no text.");
}

function documentView(corpus, doc, query) {
  const alike = corpus.alike(doc).filter((other) => other !== doc);
  const neighbours = corpus.neighbours(doc);
  const [nearest, others] = [neighbours.slice(0, corpus.nearest), neighbours.slice(corpus.nearest)];
  const facts = [
    doc.title !== doc.name && doc.name,
    doc.label,
    !doc.group && corpus.groupName(doc),
  ].filter(Boolean);
  const among =
    corpus.carried.length < corpus.documents.length && corpus.nodeIsGroup
      ? " among the texts in this report"
      : "";
  const matches = occurrences(doc.text ?? "", query).map((span) => [...span, FULL]);
  const content = [
    trail(corpus, doc),
    heading(isolated(doc.title)),
    facts.length > 0 && note(joined(facts)),
    doc.traits && note(doc.traits),
    section(
      "Alike under this recipe",
      alike,
      rows("alike", alike, (other) => neighbourRow(corpus, doc, other, 1), 4),
    ),
    section(`Nearest${among}`, nearest, neighbourRows("nearest", corpus, doc, nearest)),
    others.length > 0 &&
      disclosure(
        "further",
        counted(others.length, "other link"),
        neighbourRows("further-rows", corpus, doc, others),
      ),
    element("h3", "Text"),
    element("div.text", paintedLines(doc, matches)),
    whatIsMissing(doc),
  ];
  const close = nearest
    .filter(({ score }) => score > corpus.weakestStyled)
    .map(({ other }) => other);
  return { content, lit: nodesOf([doc, ...close]), chosen: [doc], frame: true };
}

function snippet(doc, query) {
  const text = doc.text.replace(/\n+/g, " ");
  const [start, end] = occurrences(text, query)[0] ?? [0, 0];
  const before = text
    .slice(Math.max(0, start - 40), start)
    .replace(/^\S*\s/, start > 40 ? "… " : "$&");
  return element(
    "small",
    { dir: "auto" },
    before,
    element("mark", text.slice(start, end)),
    shortened(text.slice(end), 50),
  );
}

/** It opens the document at the first match. */
function foundRow(doc, query) {
  const row = documentRow(doc, [], snippet(doc, query));
  row.setAttribute("href", `#document/${doc.id}/found`);
  return row;
}

function searchView(corpus, query) {
  const { groups, named, worded } = corpus.search(query);
  const found = [...named, ...worded];
  const isCut =
    corpus.carried.length < corpus.documents.length || corpus.shares.some((share) => share < 1);
  const content = [
    trail(corpus),
    heading(found.length ? `${counted(found.length, "document")} found` : "No document found"),
    isCut && note("Only the text that the report holds was searched."),
    section("By name or label", named, rows("named", named, documentRow, 30)),
    section("Groups", groups, rows("groups", groups, groupRow, 10)),
    section(
      "In the text",
      worded,
      rows("worded", worded, (doc) => foundRow(doc, query), 20),
    ),
  ];
  return { content, lit: nodesOf(found) };
}

function aboutView(corpus) {
  return { content: [trail(corpus), fromTemplate("about")] };
}
