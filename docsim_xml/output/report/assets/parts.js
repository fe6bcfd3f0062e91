// The words and small parts of which the report's views are made.

const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
/** Never rounded to all or nothing. */
const percent = (share) => {
  const whole = Math.round(100 * share);
  if (whole === 0 && share > 0) return "under 1%";
  return whole === 100 && share < 1 ? "over 99%" : `${whole}%`;
};
const shortened = (text, most) => {
  const letters = [...text.slice(0, 2 * most + 2)];
  return letters.length > most ? letters.slice(0, most - 1).join("") + "…" : text;
};
/** Only a true 1 reads as 1. */
const scoreText = (score) =>
  score === 1 ? "1" : Math.min(score, 0.9999).toFixed(score > 0.99 ? 4 : 3);

/** A user's words, which may run from right to left without taking their neighbours along. */
const isolated = (...content) => element("bdi", content);
const joined = (items, separator = " · ") =>
  items.filter(Boolean).map((item, at) => [at > 0 && separator, isolated(item)]);

const bar = (share) => element("span.bar", { style: `--share: ${100 * share}%` });
const heading = (...content) => element("h2", { tabindex: -1 }, content);
const note = (...content) => element("p.note", content);
const section = (title, items, ...content) => items.length > 0 && [element("h3", title), content];
const fromTemplate = (id) => byId(id)?.content.cloneNode(true);
/** The address keeps whether it is open under its `id`. */
const disclosure = (id, summary, ...content) =>
  element("details", { id }, element("summary", summary), content);

const MORE_ROWS = 100;

/** A long list, built only as far as the reader asks. The address keeps how far under `name`. */
function rows(name, items, rowOf, atFirst = MORE_ROWS) {
  const list = element("ul.rows");
  const more = element("button");
  const extendTo = (length) => {
    const added = items.slice(list.children.length, length);
    list.append(...added.map((item) => element("li", rowOf(item))));
    const left = items.length - list.children.length;
    more.hidden = !left;
    more.textContent = `Show more (${number(left)} left)`;
  };
  extendTo(Math.max(atFirst, address.number(name)));
  more.onclick = () => {
    const shown = list.children.length;
    extendTo(shown + Math.max(MORE_ROWS, shown));
    address.set({ [name]: list.children.length });
    list.children[shown].querySelector("a").focus();
  };
  return [list, more];
}
