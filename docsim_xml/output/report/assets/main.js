// Starts the page. The address after # says what the panel shows, so that Back works.

const MOST_LINKS_AT_FIRST = 3000;
const SHORTCUTS = { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "zoom-fit" };
let map;

const typedQuery = () => queryOf(byId("search").value);

function viewAt(corpus, address) {
  const [kind, ...numbers] = address.slice(1).split("/");
  const [a, b] = numbers.map((id) => corpus.documents[Number(id)]);
  const group = corpus.groups[numbers[0] - 1];
  return (
    (kind === "group" && group && groupView(corpus, group)) ||
    (kind === "document" && a && documentView(corpus, a, typedQuery())) ||
    (kind === "pair" && a && b && pairView(corpus, a, b)) ||
    (kind === "search" && typedQuery() && searchView(corpus, typedQuery())) ||
    (kind === "about" && aboutView(corpus)) ||
    overview(corpus)
  );
}

/** Fill the panel. The map stays still if the choice was made on it, and the node is in view. */
function show({ fromMap = false } = {}) {
  const {
    content,
    lit = null,
    chosen = [],
    frame,
    wide = false,
  } = viewAt(map.corpus, location.hash);
  const panel = byId("panel"),
    main = panel.parentNode;
  const resized = main.classList.contains("wide") !== wide;
  panel.replaceChildren(element("div", content));
  panel.scrollTop = 0;
  main.classList.toggle("wide", wide);
  map.emphasis = { lit, chosen };
  pointAt(map, null);
  if (frame && lit.size && (resized || !fromMap)) map.showNodes([...lit]);
  else if (!fromMap) map.showAll();
  map.redraw();
}

function go(address, options) {
  if (location.hash !== address) history.pushState(null, "", address || "#");
  show(options);
}

function focusPanel() {
  byId("panel").querySelector("h2").focus();
  const match = location.hash.endsWith("/found") && byId("panel").querySelector(".text mark");
  if (match) match.scrollIntoView({ block: "center" });
}

function followSearch() {
  const search = byId("search");
  search.oninput = () => go(typedQuery() ? "#search" : "");
  byId("finder").onsubmit = (event) => {
    event.preventDefault();
    search.oninput();
    const found = byId("panel").querySelectorAll(".rows a");
    if (found.length === 1) found[0].click();
    else found[0]?.focus();
  };
}

function followSlider({ links, weakestStyled }) {
  const slider = byId("threshold");
  const crowdedBelow = links[MOST_LINKS_AT_FIRST]?.score ?? 0;
  const decimals = crowdedBelow > 0.95 ? 3 : 2;
  slider.step = 1 / 10 ** decimals;
  slider.oninput = () => {
    map.threshold = slider.valueAsNumber;
    const told = `${map.threshold.toFixed(decimals)}: ${number(map.shownLinks.length)} of ${number(links.length)} shown`;
    byId("threshold-value").textContent = told;
    slider.setAttribute("aria-valuetext", told);
    map.redraw();
  };
  slider.value = Math.max(weakestStyled, crowdedBelow);
  slider.oninput();
}

function followShortcuts(event) {
  const isTyping = event.target === byId("search");
  if (event.ctrlKey || event.metaKey || event.altKey || (isTyping && event.key !== "Escape"))
    return;
  if (event.key === "Escape") {
    byId("search").value = "";
    go("");
    focusPanel();
  } else if (event.key === "/") byId("search").select();
  else if (event.key.toLowerCase() === "m") map.canvas.focus();
  else if (event.key in SHORTCUTS) byId(SHORTCUTS[event.key]).click();
  else return;
  event.preventDefault();
}

function fillKeys({ linkStyles, legend, marks }) {
  const entry = (meaning, width, draw) => {
    const sample = element("canvas", {
      width: 2 * width,
      height: 28,
      style: `width: ${width}px`,
      "aria-hidden": true,
    });
    const context = sample.getContext("2d");
    context.scale(2, 2);
    draw(context);
    return element("li", sample, meaning);
  };
  byId("link-key").append(
    ...linkStyles.map(({ meaning, colour, width, dash }) =>
      entry(meaning, 20, (context) => {
        Object.assign(context, { strokeStyle: colour, lineWidth: 1.4 * width });
        context.setLineDash(dash.map((length) => 1.5 * length));
        context.stroke(new Path2D("M0 7H20"));
      }),
    ),
  );
  byId("label-key").append(
    ...legend.map(([meaning, mark]) =>
      entry(shortened(meaning, 40), 14, (context) => drawMark(context, marks[mark], 7, 7, 5)),
    ),
  );
}

async function start() {
  const corpus = new Corpus(await unpack(byId("data").textContent));
  fillKeys(corpus);
  map = new SimilarityMap(byId("map"), corpus);
  const open = (target) => {
    go(target ? addressOf(target, corpus) : "", { fromMap: true });
    focusPanel();
  };
  followPointers(map, open);
  followKeys(map, open);
  followSearch();
  followSlider(corpus);
  addEventListener("keydown", followShortcuts);
  addEventListener("hashchange", () => {
    show();
    focusPanel();
  });
  // Pointing at a document in the panel finds it on the map.
  byId("panel").onpointerover = ({ target }) => {
    const id = target.closest("a")?.hash.match(/^#(?:document|pair\/\d+)\/(\d+)/)?.[1];
    const node = corpus.documents[id]?.node;
    pointAt(map, node && { node });
  };
  show();
  map.draw();
}

start();
