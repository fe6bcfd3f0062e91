// What two documents share under one family of features. The scores themselves come with the
// report; nothing here computes one.

/** Where features differ in weight, those that make up this share of the likeness stand out. */
const MAIN_SHARE = 0.7;
/** Weights that differ by less than this share are not worth listing as a difference. */
const CLEAR_LEAD = 0.15;

/** A document's features in order. Each is on a `line`, or covers symbols `first` to `last`. */
function featuresOf(family, doc) {
  if (doc.text === undefined) return [];
  const found = family.symbols ? runsOf(family, doc) : placedFeatures(family, doc);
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

/** The words or letters that a family found in a text, each with its span. */
function symbolsOf(family, doc) {
  family.symbolsOf ??= new Map(family.symbols);
  const symbols = [];
  let start = 0;
  for (const [, mark, piece] of family.texts[doc.place]?.matchAll(/([\t\r])([^\t\r]*)/g) ?? []) {
    const end = start + piece.length;
    const names = mark === "\t" ? (family.symbolsOf.get(piece) ?? [piece]) : [];
    // Letters come a word at a time. Unless folding changed their number, each has its own place.
    const isSpelt = names.length > 1 && names.join("").trimEnd().length === piece.length;
    let at = start;
    for (const name of names) {
      if (isSpelt) symbols.push({ name, start: at, end: (at = Math.min(at + name.length, end)) });
      else symbols.push({ name, start, end });
    }
    start = end;
  }
  return symbols;
}

/** Sent as they are, n-grams would outweigh the text, so the page strings them together. */
function runsOf(family, doc) {
  const symbols = symbolsOf(family, doc).map(({ name }) => name);
  const lead = family.edges && symbols.length ? 1 : 0;
  if (lead) symbols.unshift("(start)");
  if (lead && doc.share === 1) symbols.push("(end)");
  const runs = [];
  for (const length of family.lengths) {
    for (let end = length; end <= symbols.length; end++) {
      const name = symbols.slice(end - length, end).join(family.separator);
      runs.push({ name, first: end - length - lead, last: end - 1 - lead });
    }
  }
  return runs;
}

/** Each feature's count and weight: from the family's table if it is there, else as found. */
function profileOf(family, doc, found) {
  const profile = new Map();
  const { table } = family;
  const size = family.sizes[doc.place];
  const weigh = (count) => (family.counting.vectors ? Math.sqrt(count / size) : count);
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
      const likeness = family.counting.vectors ? a.weight * b.weight : Math.min(a.count, b.count);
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
      counting.once
        ? !each.counts[1 - side]
        : lead(each) > (counting.vectors ? CLEAR_LEAD * Math.abs(each.weights[side]) : 0);
    return this.listed.filter(tells).sort((a, b) => lead(b) - lead(a));
  }

  /** One side's features, each with its `level`: FULL, FAINT, or 0 if it adds no likeness. */
  marked(side) {
    const { counting, table } = this.family;
    const countsEach = (counting.shared && !counting.once) || counting.order || counting.nesting;
    const seen = new Map();
    return this.found[side].map((token) => {
      const feature = this.features.get(token.name);
      seen.set(token.name, (seen.get(token.name) ?? 0) + 1);
      const needed = countsEach ? seen.get(token.name) : 1;
      let level = feature?.counts[1 - side] >= needed ? FULL : 0;
      if (level && table?.means && (feature.isRare || feature.likeness <= 0)) level = 0;
      if (level && table?.weights && !feature.isMain) level = FAINT;
      return { ...token, level };
    });
  }
}
