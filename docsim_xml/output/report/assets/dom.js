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
