// Starts the report, and keeps the panel and the map in step with the address.

const TITLE = document.title;
let map, slider;

function viewAt(corpus) {
  const [kind, ...numbers] = address.path.split("/");
  const [a, b] = numbers.map((id) => corpus.documents[Number(id)]);
  const group = corpus.groups[numbers[0] - 1];
  const query = queryOf(address.get("find") ?? "");
  return (
    (kind === "group" && group && groupView(corpus, group)) ||
    (kind === "document" && a && documentView(corpus, a, query)) ||
    (kind === "pair" && a && b && pairView(corpus, a, b)) ||
    (kind === "search" && query && searchView(corpus, query)) ||
    (kind === "about" && aboutView(corpus)) ||
    overview(corpus)
  );
}

/** The map stays still if the choice was made on it, unless it must make room for a wide panel. */
function show({ isNew, fromMap, isTyped }) {
  const { content, lit = null, chosen = [], frame, wide = false } = viewAt(map.corpus);
  const [panel, main] = [byId("panel"), byId("main")];
  const isResized = main.classList.contains("wide") !== wide;
  main.classList.toggle("wide", wide);
  panel.replaceChildren(element("div", content));
  panel.scrollTop = 0;
  const title = panel.querySelector("h2");
  document.title = address.path ? `${title.textContent} · ${TITLE}` : TITLE;

  map.emphasise(lit, chosen);
  pointAt(map, null);
  const [x, y, zoom] = ["x", "y", "zoom"].map((name) => address.number(name));
  if (zoom) map.lookAt(x, y, zoom);
  else if (fromMap && !isResized) map.lookAt(map.x, map.y, map.zoom);
  else if (frame && lit.size) map.showNodes([...lit]);
  else map.showAll();
  slider.show();

  byId("found").textContent = isTyped ? title.textContent : "";
  // On a narrow screen the panel lies below the map, and must be brought into view.
  if (isNew) (address.path ? panel : byId("stage")).scrollIntoView();
  if (isTyped) return;
  byId("search").value = address.get("find") ?? "";
  title.focus({ preventScroll: true });
  if (isNew && address.path.endsWith("/found"))
    panel.querySelector(".text mark")?.scrollIntoView({ block: "center" });
}

function followSearch() {
  const search = byId("search");
  search.oninput = () => {
    const find = search.value.trim();
    if (address.path !== "search" || !find) {
      address.go(find && "search", { find }, { isTyped: true });
    } else {
      address.set({ find, named: null, groups: null, worded: null, zoom: null });
      show({ isNew: true, isTyped: true });
    }
  };
  byId("finder").onsubmit = (event) => {
    event.preventDefault();
    search.oninput();
    const found = all("#panel .rows a");
    if (found.length === 1) found[0].click();
    else found[0]?.focus();
  };
}

function fillKeys({ linkStyles, legend, marks }) {
  const entry = (meaning, width, draw) => {
    const sample = element("canvas.inked", {
      width: 2 * width,
      height: 28,
      style: `width: ${width}px`,
      "aria-hidden": true,
    });
    const context = sample.getContext("2d");
    context.scale(2, 2);
    draw(context);
    return element("li", sample, isolated(meaning));
  };
  byId("link-key").append(
    ...linkStyles.map(({ meaning, colour, width, dash }) =>
      entry(meaning, 20, (context) => {
        Object.assign(context, { strokeStyle: colour, lineWidth: 1.4 * width });
        context.setLineDash(dash.map((length) => DASH_SCALE * length));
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
  map.onmove = ({ x, y, zoom }) =>
    address.set({ x: x.toFixed(2), y: y.toFixed(2), zoom: zoom.toFixed(3) });
  slider = new Slider(map);
  const open = (target) => address.go(target ? pathOf(target, corpus) : "", {}, { fromMap: true });
  const press = (id) => () => byId(id).click();
  followPointers(map, open);
  followKeys(map, open);
  followSearch();
  followShortcuts({
    escape: () => address.go("", { find: null }),
    "/": () => byId("search").select(),
    m: () => map.canvas.focus(),
    "+": press("zoom-in"),
    "=": press("zoom-in"),
    "-": press("zoom-out"),
    0: press("zoom-fit"),
  });
  // Pointing at a document in the panel finds it on the map.
  byId("panel").onpointerover = ({ target }) => {
    const id = target.closest("a")?.hash.match(/^#(?:document|pair\/\d+)\/(\d+)/)?.[1];
    const node = corpus.documents[id]?.node;
    pointAt(map, node && { node });
  };
  address.start(show, ["find", "links"]);
  map.draw();
}

start();
