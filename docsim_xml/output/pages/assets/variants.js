// Stepping through the differences in a table of texts. The path of the address is the id of the
// one in hand: a .stop, to which the marks in the texts point with data-n.

const isShown = (part) => part.offsetParent !== null;
const marksOf = ({ id }) => all(`[data-n="${CSS.escape(id)}"]`);
/** Where the eye should go: to its mark in the texts, or to the first witness that differs. */
const placeOf = (stop) =>
  marksOf(stop).find(isShown) ??
  stop.querySelector(".variant") ??
  stop.querySelector(".spelling") ??
  stop;

function filter() {
  const [view, markup] = [byId("show"), byId("markup")];
  if (view) view.value = byId("texts").dataset.show = address.get("show") ?? "";
  if (markup) markup.checked = address.get("markup") !== "off";
  byId("texts").classList.toggle("without-markup", markup?.checked === false);
}

function show({ isNew, byLink }) {
  const current = address.path ? byId(address.path) : null;
  // A link leads to its place in the texts, even from a view that leaves them out.
  if (current && byLink && (address.get("show") === "list" || !isShown(current)))
    address.set({ show: null });
  filter();
  for (const each of all(".current")) each.classList.remove("current");
  byId("position")?.replaceChildren(...(current?.matches(".stop") ? told(current) : []));
  if (!current) return;
  for (const each of [current, ...marksOf(current)]) each.classList.add("current");
  if (isNew) placeOf(current).scrollIntoView({ block: "nearest" });
  if (byLink) (current.querySelector("a") ?? current).focus({ preventScroll: true });
}

function told(stop) {
  const words = [...stop.children].slice(1).map((part) => part.textContent);
  return [
    `${byId("position").dataset.noun} ${stop.id}`,
    element("span.spoken", `: ${words.join(", ")}`),
  ];
}

/** From the one in hand or, if the reader has scrolled away from it, from the top of the view. */
function step(direction) {
  const view = byId("main").getBoundingClientRect();
  const top = view.top + byId("texts").tHead.offsetHeight;
  const isInView = (part) => {
    const box = part.getBoundingClientRect();
    return box.bottom > view.top && box.top < view.bottom;
  };
  // To ask where a row is would lay out its block, so the blocks left behind are passed over.
  const isBehind = (block) => {
    const box = block.getBoundingClientRect();
    return direction > 0 ? box.bottom < view.top : box.top > view.bottom;
  };
  const ahead = [...byId("texts").tBodies]
    .filter((block) => !isBehind(block))
    .flatMap((block) => [...block.querySelectorAll(".stop")]);
  if (direction < 0) ahead.reverse();
  const at = ahead.findIndex(({ id }) => id === address.path);
  const isBeyondTop = (stop) => direction * (stop.getBoundingClientRect().top - top) >= 0;
  const next =
    at >= 0 && isShown(ahead[at]) && isInView(placeOf(ahead[at]))
      ? ahead.slice(at + 1).find(isShown)
      : ahead.find((stop) => isShown(stop) && isBeyondTop(stop));
  if (next) choose(next.id, { isNew: true });
  else byId("position")?.replaceChildren(direction > 0 ? "No later one" : "No earlier one");
}

/** Stepping adds nothing to the history, so that Back leaves the page or undoes a link. */
function choose(id, how) {
  address.replace(id);
  show(how);
}

function refilter() {
  address.set({ show: byId("show").value, markup: byId("markup")?.checked === false && "off" });
  show({ isNew: true });
}

if (byId("steps")) {
  byId("previous").onclick = () => step(-1);
  byId("next").onclick = () => step(1);
  for (const control of all("#show, #markup")) control.onchange = refilter;
  followShortcuts({ p: () => step(-1), n: () => step(1) });
}
byId("texts").onclick = ({ target }) => {
  const id = target.closest("[data-n]")?.dataset.n ?? target.closest(".stop")?.id;
  if (id && !target.closest("a")) choose(id, { isNew: false });
};
address.start(show, ["show", "markup"]);
// So that the arrow and page keys scroll at once.
byId("main").focus({ preventScroll: true });
