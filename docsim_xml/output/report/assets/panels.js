// The panel's views. Each gives its content, and the nodes that the map should bring out.

const nodesOf = (docs) => new Set(docs.map((doc) => doc.node).filter(Boolean));
const section = (title, items, ...content) => items.length > 0 && [element("h3", title), content];
const isolated = (...content) => element("bdi", content);

function trail(corpus, ...docs) {
  const groups = corpus.hasGroups ? [...new Set(docs.map((doc) => doc.group))] : [];
  const group = groups.length === 1 && groups[0];
  return element(
    "nav",
    { "aria-label": "Back to" },
    element("a", { href: "#" }, "Overview"),
    group && element("a", { href: `#group/${group.number}` }, `Group ${group.number}`),
  );
}

function badge({ number, colours }) {
  const style = `color: ${colours.text}; background: ${colours.shade}; border-color: ${colours.rim}`;
  return element("span.badge", { style }, String(number));
}

function groupRow(group) {
  const { marks, typical, members } = group;
  return element(
    "a",
    { href: `#group/${group.number}` },
    badge(group),
    element(
      "span.what",
      isolated(marks.slice(0, 2).join("; ") || typical.title),
      element(
        "small.incipit",
        marks.length > 0 && [isolated(typical.title), ": "],
        isolated(incipit(typical)),
      ),
    ),
    element("span.figure.note", { title: "Documents" }, number(members.length)),
  );
}

function documentRow(
  doc,
  remarks = [],
  quoted = element("small.incipit", { dir: "auto" }, incipit(doc)),
) {
  const told = [doc.label, ...remarks].filter(Boolean).join(" · ");
  return element(
    "a",
    { href: `#document/${doc.id}` },
    element("span.what", isolated(doc.title), " ", element("span.note", told), quoted),
  );
}

function neighbourRow(corpus, doc, other, score) {
  const elsewhere =
    other.group !== doc.group && (other.group ? `group ${other.group.number}` : "in no group");
  const copies = score < 1 && corpus.alike(other).length - 1;
  const label = `${scoreText(score)}: compare with ${other.title}`;
  return [
    documentRow(other, [elsewhere, copies && `+${number(copies)} alike`]),
    element(
      "a.compare",
      { href: `#pair/${doc.id}/${other.id}`, "aria-label": label },
      element("span.figure", scoreText(score)),
      "Compare",
    ),
  ];
}

function overview(corpus) {
  const { groups, outliers, hasGroups, documents } = corpus;
  const content = [
    heading(hasGroups ? counted(groups.length, "group") : "No groups"),
    note(
      hasGroups
        ? "Choose a group or a document, or a line on the map to see two texts side by side."
        : "These documents do not fall into groups. Choose one, or a line on the map to see two side by side.",
    ),
    hasGroups ? rows(groups, groupRow) : rows(documents, documentRow),
    section(`In no group (${number(outliers.length)})`, outliers, rows(outliers, documentRow, 20)),
  ];
  return { content };
}

function stabilityInWords(stability) {
  const verdict =
    stability > 0.75 ? "a firm group" : stability > 0.5 ? "a doubtful group" : "a weak group";
  return `Stability ${stability.toFixed(2)} when the corpus is resampled: ${verdict}.`;
}

function groupView(corpus, group) {
  const { members, marks, typical, stability } = group;
  const tally = new Map();
  for (const { label } of members) if (label) tally.set(label, (tally.get(label) ?? 0) + 1);
  const labels = [...tally]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 12)
    .map(([label, count]) => `${label} ${number(count)}`);
  const listed = [typical, ...members.filter((member) => member !== typical)];
  const content = [
    trail(corpus),
    heading(`Group ${group.number}`),
    note(
      `${counted(members.length, "document")}. `,
      stability !== null && stabilityInWords(stability),
    ),
    section(
      "What marks it out",
      marks,
      element(
        "ul.marks",
        marks.map((mark) => element("li", mark)),
      ),
    ),
    section("Labels", labels, element("p", labels.join(" · "))),
    section(
      "Members",
      listed,
      rows(listed, (doc) => documentRow(doc, [doc === typical && "most typical"])),
    ),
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
  const linked = ({ other, score }) => neighbourRow(corpus, doc, other, score);
  const facts = [doc.title !== doc.name && doc.name, doc.label, !doc.group && "In no group"].filter(
    Boolean,
  );
  const among =
    corpus.carried.length < corpus.documents.length && corpus.nodeIsGroup
      ? " among the texts in this report"
      : "";
  const matches = occurrences(doc.text ?? "", query).map((span) => [...span, FULL]);
  const content = [
    trail(corpus, doc),
    heading(doc.title),
    facts.length > 0 && note(facts.join(" · ")),
    doc.traits && note(doc.traits),
    section(
      "Alike under this recipe",
      alike,
      rows(alike, (other) => neighbourRow(corpus, doc, other, 1), 4),
    ),
    section(`Nearest${among}`, nearest, rows(nearest, linked)),
    others.length > 0 &&
      element(
        "details",
        element("summary", counted(others.length, "other link")),
        rows(others, linked),
      ),
    element("h3", "Text"),
    element("div.text", inStretches(paintedLines(doc, matches))),
    whatIsMissing(doc),
  ];
  const close = nearest
    .filter(({ score }) => score > corpus.weakestStyled)
    .map(({ other }) => other);
  return { content, lit: nodesOf([doc, ...close]), chosen: [...nodesOf([doc])], frame: true };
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
    section("By name or label", named, rows(named, documentRow, 30)),
    section("Groups", groups, rows(groups, groupRow, 10)),
    section(
      "In the text",
      worded,
      rows(worded, (doc) => foundRow(doc, query), 20),
    ),
  ];
  return { content, lit: nodesOf(found) };
}

function aboutView(corpus) {
  return { content: [trail(corpus), byId("about").content.cloneNode(true)] };
}
