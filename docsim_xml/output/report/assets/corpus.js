// The report's data, and ways to look things up in it.

async function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const deflated = new Response(bytes).body;
  return new Response(deflated.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** { a: [1, 2], b: [3, 4] } as [{ id: 0, a: 1, b: 3 }, { id: 1, a: 2, b: 4 }]. */
function records(columns) {
  const names = Object.keys(columns);
  return columns[names[0]].map((_, id) => {
    const record = { id };
    for (const name of names) record[name] = columns[name][id];
    return record;
  });
}

/** In a marked text a tab stands before each word or letter scored, a return before the rest. */
const unmarked = (text) => text.replace(/[\t\r]/g, "");

function runningTotals(steps) {
  let total = 0;
  return steps.map((step) => (total += step));
}

class Corpus {
  constructor({ pairs: { parts, ...pairs }, ...data }) {
    Object.assign(this, data);
    this.nodes = records(data.nodes);
    this.links = records(data.links).sort((one, other) => other.score - one.score);
    this.parts = parts;
    this.documents = data.names.map((name, id) => ({
      id,
      name,
      title: data.titles[id] || name,
      label: data.labels[id],
      pairs: [],
    }));
    data.carried.forEach((id, place) => {
      const [share, traits] = [data.shares[place], data.traits[place]];
      const text = unmarked(data.markings[0][place]);
      Object.assign(this.documents[id], { place, text, share, traits });
    });
    this.families.forEach((family, id) =>
      Object.assign(family, { id, texts: data.markings[family.marking] }),
    );
    const documentsOf = (ids) => ids.map((id) => this.documents[id]);
    this.outliers = documentsOf(data.outliers);
    this.groups.forEach((group, id) => {
      group.number = id + 1;
      group.title = [`Group ${group.number}`, group.name].filter(Boolean).join(": ");
      group.typical = this.documents[group.typical];
      group.members = documentsOf(group.members);
      for (const member of group.members) member.group = group;
    });
    for (const node of this.nodes) {
      node.members = documentsOf(node.members);
      node.group = node.members[0].group;
      for (const member of node.members) member.node = node;
    }
    for (const link of this.links) [link.a, link.b] = [this.nodes[link.a], this.nodes[link.b]];
    for (const pair of records(pairs)) {
      const [a, b] = documentsOf([pair.a, pair.b]);
      a.pairs.push({ id: pair.id, score: pair.score, other: b });
      b.pairs.push({ id: pair.id, score: pair.score, other: a });
    }
  }

  /** The documents that the recipe cannot tell from this one, itself among them. */
  alike(doc) {
    return this.nodeIsGroup ? [doc] : doc.node.members;
  }

  /** The group of a document or a node, in words. Where all are in one, there is none to tell. */
  groupName({ group }) {
    return this.hasGroups && (group?.title ?? "In no group");
  }

  /** Nearest first. Documents that are alike have their scores kept under the first. */
  neighbours(doc) {
    return this.alike(doc)[0].pairs.sort((a, b) => b.score - a.score || a.other.id - b.other.id);
  }

  /** The score of two documents and its parts, if the report holds them. */
  pair(a, b) {
    const other = this.alike(b)[0];
    if (this.alike(a)[0] === other) return { score: 1, parts: this.families.map(() => 1) };
    const pair = this.neighbours(a).find((each) => each.other === other);
    const parts =
      pair && this.families.map((_, family) => this.parts[family]?.[pair.id] ?? pair.score);
    return pair && { score: pair.score, parts };
  }

  /** The lines of two texts that plainly answer each other, as [line of a, line of b]. */
  answeringLines(a, b) {
    const lineCount = ({ text }) => text?.split("\n").length ?? 0;
    [a, b] = [a, b].map((doc) => this.alike(doc).find((its) => lineCount(its) === lineCount(doc)));
    if (a === b) return Array.from({ length: lineCount(a) }, (_, line) => [line, line]);
    if (a.id > b.id) return this.answeringLines(b, a).map((lines) => lines.reverse());
    const [ours, theirs] = (this.answering[`${a.id} ${b.id}`] ?? [[], []]).map(runningTotals);
    return ours.map((line, at) => [line, theirs[at]]);
  }

  /** The groups and documents that hold a query. */
  search(query) {
    const named = [],
      worded = [];
    for (const doc of this.documents) {
      doc.foldedNames ??= folded([doc.name, doc.title, doc.label ?? ""].join("\t"));
      doc.foldedText ??= folded(doc.text ?? "");
      if (holds(doc.foldedNames, query)) named.push(doc);
      else if (holds(doc.foldedText, query)) worded.push(doc);
    }
    const groups = this.groups.filter(({ name, marks }) =>
      holds(folded([name, ...marks].join("\t")), query),
    );
    return { groups, named, worded };
  }
}

const nodesOf = (docs) => new Set(docs.map((doc) => doc.node).filter(Boolean));

/** A document's first words say more than the name of its file. */
function incipit({ title, text = "" }) {
  const lines = text.slice(0, 400).split(/\n+/);
  const isHeaded = lines.length > 1 && lines[0] === title;
  return shortened(lines.slice(isHeaded ? 1 : 0).join(" / "), 90);
}
