// Building the page. Strings become text nodes, never markup.

const byId = (id) => document.getElementById(id);

/** element("a.compare", { href }, "text", child...). False and null children are left out. */
function element(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  for (const part of content.flat(Infinity)) {
    if (typeof part === "string" || part instanceof Node) made.append(part);
    else if (part) for (const [name, value] of Object.entries(part)) made.setAttribute(name, value);
  }
  return made;
}

const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) =>
  share > 0 && share < 0.005 ? "under 1%" : `${Math.round(100 * share)}%`;
const shortened = (text, most) => {
  const letters = [...text.slice(0, 2 * most + 2)];
  return letters.length > most ? letters.slice(0, most - 1).join("") + "…" : text;
};
/** Only a true 1 reads as 1. */
const scoreText = (score) =>
  score === 1 ? "1" : Math.min(score, 0.9999).toFixed(score > 0.99 ? 4 : 3);
const bar = (share) => element("span.bar", { style: `--share: ${100 * share}%` });
const heading = (...content) => element("h2", { tabindex: -1, dir: "auto" }, content);
const note = (...content) => element("p.note", content);

/** A long list, of which only the first rows are built until more are asked for. */
function rows(items, rowOf, step = 100) {
  const list = element("ul.rows");
  const more = element("button");
  const extend = () => {
    const added = items.slice(list.children.length, list.children.length + step);
    const built = added.map((item) => element("li", rowOf(item)));
    list.append(...built);
    const left = items.length - list.children.length;
    more.hidden = !left;
    more.textContent = `Show more (${number(left)} left)`;
    step = Math.max(100, 2 * step);
    return built[0];
  };
  extend();
  more.onclick = () => extend().querySelector("a").focus();
  return [list, more];
}

/** Text without case, accents or the difference between apostrophes, for searching. */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replace(/[’ʼ]/g, "'")
    .replaceAll("\n", " ");

/** Where a folded query stands in a text, as [start, end] in the text itself. */
function occurrences(text, query) {
  if (!query || !folded(text).includes(query)) return [];
  let plain = "";
  const places = [];
  for (const { 0: letter, index } of text.matchAll(/./gsu)) {
    plain += folded(letter);
    while (places.length < plain.length) places.push(index);
  }
  places.push(text.length);
  const found = [];
  for (let at = plain.indexOf(query); at >= 0; at = plain.indexOf(query, at + query.length)) {
    found.push([places[at], places[at + query.length]]);
  }
  return found;
}

function withMatches(text, query) {
  let done = 0;
  const parts = occurrences(text, query).map(([start, end]) => {
    const before = text.slice(done, start);
    done = end;
    return [before, element("mark", text.slice(start, end))];
  });
  return [parts, text.slice(done)];
}
