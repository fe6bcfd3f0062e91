// What two documents share under one family of features. The scores themselves come with the
// report; nothing here computes one.

const FULL = 2,
  FAINT = 1;
/** Where features differ in weight, those that make up this share of the likeness stand out. */
const MAIN_SHARE = 0.7;
/** Weights that differ by less than this share are not worth listing as a difference. */
const CLEAR_LEAD = 0.15;

function runningTotals(steps) {
  let total = 0;
  return steps.map((step) => (total += step));
}

function byLine(items) {
  const lines = [];
  for (const item of items) (lines[item.line] ??= []).push(item);
  return lines;
}

/** A document's features in order. Each is on a `line`, or spans pieces `first` to `last`. */
function featuresOf(family, doc) {
  if (doc.text === undefined) return [];
  const found = family.symbols ? runsInText(family, doc) : placedFeatures(family, doc);
  if (!family.kept) return found;
  const kept = new Set(family.kept);
  return found.filter(({ name }) => kept.has(name));
}

function placedFeatures(family, { place }) {
  family.lines ??= runningTotals(family.lineSteps);
  const start = family.starts[place];
  return family.ids
    .slice(start, family.starts[place + 1])
    .map((id, rank) => ({ name: family.features[id], line: family.lines[start + rank] }));
}

function runsInText(family, doc) {
  family.symbolsOf ??= new Map(family.symbols);
  const symbols = [],
    places = [];
  doc.text.split("\t").forEach((piece, place) => {
    for (const symbol of family.symbolsOf.get(piece) ?? [piece]) {
      if (symbol === " " && symbols.at(-1) === " ") continue;
      symbols.push(symbol);
      places.push(place);
    }
  });
  if (symbols.at(-1) === " ") symbols.pop();
  if (family.edges && symbols.length) {
    symbols.unshift("(start)");
    if (doc.share === 1) symbols.push("(end)");
    places.unshift(places[0]);
    places.push(places.at(-1));
  }
  const runs = [];
  for (const length of family.lengths) {
    for (let end = length; end <= symbols.length; end++) {
      const name = symbols.slice(end - length, end).join(family.separator);
      runs.push({ name, first: places[end - length], last: places[end - 1] });
    }
  }
  return runs;
}

/** Each feature's count and weight: from the family's table if it is there, else as found. */
function profileOf(family, doc, found) {
  const profile = new Map();
  const { table } = family;
  const size = family.sizes[doc.place];
  const weigh = (count) => (family.counting === "vector" ? Math.sqrt(count / size) : count);
  for (const { name } of found) profile.set(name, { count: (profile.get(name)?.count ?? 0) + 1 });
  for (const entry of profile.values()) entry.weight = table?.weights ? 0 : weigh(entry.count);
  const row = table?.documents.indexOf(doc.id) ?? -1;
  if (row < 0) return profile;
  if (table.complete) profile.clear();
  table.ids ??= runningTotals(table.idSteps);
  table.means?.forEach((mean, id) => profile.set(table.features[id], { count: 0, weight: -mean }));
  for (let at = table.starts[row]; at < table.starts[row + 1]; at++) {
    const id = table.ids[at],
      count = table.counts[at];
    const weight = table.weights ? table.weights[at] - (table.means?.[id] ?? 0) : weigh(count);
    profile.set(table.features[id], { count, weight });
  }
  return profile;
}

class Evidence {
  constructor(family, docs) {
    Object.assign(this, { family, docs });
    this.found = docs.map((doc) => featuresOf(family, doc));
    const profiles = docs.map((doc, side) => profileOf(family, doc, this.found[side]));
    const absent = { count: 0, weight: 0 };
    this.features = new Map();
    for (const name of new Set(profiles.flatMap((profile) => [...profile.keys()]))) {
      const [a, b] = profiles.map((profile) => profile.get(name) ?? absent);
      const likeness =
        family.counting === "vector" ? a.weight * b.weight : Math.min(a.count, b.count);
      const [weights, counts] = [
        [a.weight, b.weight],
        [a.count, b.count],
      ];
      this.features.set(name, { name, counts, weights, likeness, isRare: a.weight < 0 });
    }
    const { table } = family;
    this.isPartial =
      table && !table.complete && docs.some(({ id }) => table.documents.includes(id));
    const sure = this.isPartial ? new Set(table.features) : this.features;
    this.listed = [...this.features.values()].filter(({ name }) => sure.has(name));
    this.shared = this.listed
      .filter((each) => each.likeness > 0)
      .sort((a, b) => b.likeness - a.likeness);
    let left = MAIN_SHARE * this.shared.reduce((total, each) => total + each.likeness, 0);
    for (const each of this.shared) {
      each.isMain = left > 0;
      left -= each.likeness;
    }
  }

  /** What tells one side from the other, most telling first. */
  leading(side) {
    const { counting } = this.family;
    const lead = ({ weights }) => weights[side] - weights[1 - side];
    const tells = (each) =>
      counting === "set"
        ? !each.counts[1 - side]
        : lead(each) > (counting === "vector" ? CLEAR_LEAD * Math.abs(each.weights[side]) : 0);
    return this.listed.filter(tells).sort((a, b) => lead(b) - lead(a));
  }

  /** One side's features, each with its `level`: FULL, FAINT, or 0 if it adds no likeness. */
  marked(side) {
    const { counting, table } = this.family;
    const seen = new Map();
    return this.found[side].map((token) => {
      const feature = this.features.get(token.name);
      seen.set(token.name, (seen.get(token.name) ?? 0) + 1);
      const needed = ["bag", "sequence", "tree"].includes(counting) ? seen.get(token.name) : 1;
      let level = feature?.counts[1 - side] >= needed ? FULL : 0;
      if (level && table?.means && (feature.isRare || feature.likeness <= 0)) level = 0;
      if (level && table?.weights && !feature.isMain) level = FAINT;
      return { ...token, level };
    });
  }
}

/** Pairs of lines to set level: the longest rising run of lines that plainly answer each other. */
function matchingLines(tokensA, tokensB) {
  const [inA, inB] = [tokensA, tokensB].map((tokens) => {
    const lineOf = new Map();
    for (const { name, line } of tokens) lineOf.set(name, lineOf.has(name) ? null : line);
    return lineOf;
  });
  const matches = [];
  byLine(tokensA).forEach((tokens, a) => {
    const telling = tokens.filter(({ name }) => inA.get(name) !== null && inB.get(name) !== null);
    const votes = new Map();
    for (const b of telling.map(({ name }) => inB.get(name))) votes.set(b, (votes.get(b) ?? 0) + 1);
    votes.delete(undefined);
    const [b, count] = least(votes, (vote) => -vote[1]) ?? [0, 0];
    if (count < Math.max(2, telling.length / 3)) return;
    const before = least(matches, (match) => (match.b < b ? -match.length : Infinity));
    matches.push({ a, b, before, length: (before?.length ?? 0) + 1 });
  });
  const chain = [];
  for (let match = least(matches, ({ length }) => -length); match; match = match.before) {
    chain.push([match.a, match.b]);
  }
  return chain.reverse();
}
