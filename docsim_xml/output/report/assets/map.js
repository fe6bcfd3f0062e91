// The map, on a canvas: thousands of SVG elements would not zoom smoothly.

const ACCENT = "#14588c";
const INK = "#22201d";
const MOST_ZOOM = 60;
/** Of the smallest node, in pixels, however far the map is zoomed. */
const LEAST_RADIUS = 1.3,
  MOST_RADIUS = 6;
/** More links than this in view are drawn fainter. */
const FEW_LINKS = 350;
/** Of more links than this, those that only pass through the view would hide the rest. */
const MOST_PASSING_LINKS = 1000;
/** Chosen nodes fill this share of the view, unless the smallest would pass this radius. */
const FRAMED_SHARE = 0.85,
  FRAMED_RADIUS = 11;
const LEAST_USEFUL_ZOOM = 1.15;
/** How many pixels a pointer may miss by. */
const NODE_REACH = 2.5,
  LINK_REACH = 3;
/** Dashes are so much longer than in print. */
const DASH_SCALE = 1.5;
const WEAK_LINK = { colour: "#c9c9c9", width: 0.5, dash: [] };

const clamped = (value, lowest, highest) => Math.max(lowest, Math.min(highest, value));

function boundsOf(nodes) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, radius } of nodes) {
    [box[0], box[1]] = [Math.min(box[0], x - radius), Math.min(box[1], y - radius)];
    [box[2], box[3]] = [Math.max(box[2], x + radius), Math.max(box[3], y + radius)];
  }
  return box;
}

function distanceToLink(x, y, { a, b }) {
  const [dx, dy] = [b.sx - a.sx, b.sy - a.sy];
  const along = clamped(((x - a.sx) * dx + (y - a.sy) * dy) / (dx * dx + dy * dy), 0, 1);
  return Math.hypot(x - a.sx - along * dx, y - a.sy - along * dy);
}

function least(items, costOf, limit = Infinity) {
  let best;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < limit) [best, limit] = [item, cost];
  }
  return best;
}

function drawMark(context, mark, x, y, radius) {
  const scale = radius / mark.radius;
  context.save();
  context.transform(scale, 0, 0, scale, x, y);
  context.fillStyle = mark.hollow ? "#fff" : mark.colour;
  context.fill((mark.shape ??= new Path2D(mark.path)));
  if (mark.hollow || radius > 3) {
    Object.assign(context, {
      strokeStyle: mark.hollow ? mark.colour : "#fff",
      lineWidth: 1 / scale,
    });
    context.stroke(mark.shape);
  }
  context.restore();
}

class SimilarityMap {
  /** `lit` are the nodes that the panel is about; `chosen` are those of its `docs`, and ringed. */
  emphasis = { lit: null, chosen: [], docs: [] };
  /** Told of each new middle and zoom. */
  onmove = null;
  threshold = 0;
  pointed = null;

  constructor(canvas, corpus) {
    Object.assign(this, { canvas, corpus, context: canvas.getContext("2d") });
    this.smallest = least(corpus.nodes, (node) => node.radius).radius;
    for (const group of corpus.groups.filter(({ hull }) => hull.length)) {
      group.middle = group.hull.reduce((sum, [x]) => sum + x, 0) / group.hull.length;
      group.outline = new Path2D(`M${group.hull.join(" ")}Z`);
    }
    const corners = corpus.groups.flatMap(({ hull }) =>
      hull.map(([x, y]) => ({ x, y, radius: 0 })),
    );
    this.bounds = boundsOf([...corpus.nodes, ...corners]);
    this.measure();
    this.showAll();
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  measure() {
    [this.width, this.height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.wholeScale = this.scaleFor(this.bounds);
  }

  scaleFor([left, top, right, bottom]) {
    const margin = Math.min(70, this.width / 5);
    const across = (this.width - margin) / (right - left),
      down = (this.height - margin) / (bottom - top);
    return Math.max(0.01, Math.min(across, down));
  }

  get scale() {
    return this.wholeScale * this.zoom;
  }

  get shownLinks() {
    return this.corpus.links.filter((link) => link.score >= this.threshold);
  }

  /** The links among the lit nodes. Those of a chosen node show whatever the threshold. */
  get litLinks() {
    const { lit, chosen } = this.emphasis;
    const isChosen = (node) => chosen.includes(node);
    return this.corpus.links.filter(
      ({ a, b, score }) =>
        lit?.has(a) &&
        lit.has(b) &&
        (chosen.length ? isChosen(a) || isChosen(b) : score >= this.threshold),
    );
  }

  emphasise(lit, docs) {
    this.emphasis = { lit, docs, chosen: [...nodesOf(docs)] };
  }

  lookAt(x, y, zoom) {
    const [left, top, right, bottom] = this.bounds;
    this.x = clamped(x, left, right);
    this.y = clamped(y, top, bottom);
    this.zoom = clamped(zoom, 1, MOST_ZOOM);
    this.onmove?.(this);
    this.redraw();
  }

  frame([left, top, right, bottom], zoom) {
    this.lookAt((left + right) / 2, (top + bottom) / 2, zoom);
  }

  showAll() {
    this.frame(this.bounds, 1);
  }

  /** Come close enough to tell these nodes apart. */
  showNodes(nodes) {
    this.measure();
    const box = boundsOf(nodes);
    const roomy = FRAMED_RADIUS / this.smallest;
    const zoom = Math.min(FRAMED_SHARE * this.scaleFor(box), roomy) / this.wholeScale;
    if (zoom < LEAST_USEFUL_ZOOM) this.showAll();
    else this.frame(box, zoom);
  }

  pan(dx, dy) {
    this.lookAt(this.x - dx / this.scale, this.y - dy / this.scale, this.zoom);
  }

  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const zoom = clamped(this.zoom * factor, 1, MOST_ZOOM);
    const shift = 1 - zoom / this.zoom;
    this.zoom = zoom;
    this.pan((x - this.width / 2) * shift, (y - this.height / 2) * shift);
  }

  /** Give each node its place and size on the screen. */
  project() {
    const { scale } = this;
    const size = clamped(scale, LEAST_RADIUS / this.smallest, MOST_RADIUS / this.smallest);
    [this.left, this.top] = [this.width / 2 - this.x * scale, this.height / 2 - this.y * scale];
    for (const node of this.corpus.nodes) {
      node.sx = this.left + node.x * scale;
      node.sy = this.top + node.y * scale;
      node.sr = node.radius * size;
    }
  }

  inView({ sx, sy, sr }) {
    return sx > -sr && sy > -sr && sx < this.width + sr && sy < this.height + sr;
  }

  /** The { node }, { link } or { group } at a point of the screen. */
  at(x, y) {
    const { nodes, groups } = this.corpus;
    this.project();
    const node = least(nodes, ({ sx, sy, sr }) => Math.hypot(sx - x, sy - y) - sr, NODE_REACH);
    if (node) return { node };
    const label = this.labels.find(
      ({ box }) => x > box[0] && y > box[1] && x < box[2] && y < box[3],
    );
    if (label) return label.target;
    const link = least(
      [...this.litLinks, ...this.shownLinks],
      (each) => distanceToLink(x, y, each),
      LINK_REACH,
    );
    if (link) return { link };
    this.context.resetTransform();
    const place = [(x - this.left) / this.scale, (y - this.top) / this.scale];
    const group = groups.findLast(
      ({ outline }) => outline && this.context.isPointInPath(outline, ...place),
    );
    return group ? { group } : null;
  }

  redraw() {
    this.pending ??= requestAnimationFrame(() => {
      this.pending = null;
      this.draw();
    });
  }

  draw() {
    const {
      canvas,
      context,
      corpus,
      emphasis: { lit, chosen },
    } = this;
    this.measure();
    this.project();
    [canvas.width, canvas.height] = [this.width * devicePixelRatio, this.height * devicePixelRatio];
    context.scale(devicePixelRatio, devicePixelRatio);
    this.drawGroups();
    this.drawLinks(this.shownLinks, lit ? 0.08 : 0.85);
    this.drawLinks(this.litLinks, chosen.length ? 0.9 : 0.55);
    if (this.pointed?.link) this.stroke([this.pointed.link], ACCENT, 3, []);
    const visible = corpus.nodes.filter((node) => this.inView(node));
    for (const node of visible) {
      context.globalAlpha = !lit || lit.has(node) ? 1 : 0.22;
      drawMark(context, corpus.marks[node.mark], node.sx, node.sy, node.sr);
    }
    context.globalAlpha = 1;
    for (const node of chosen) this.ring(node, INK);
    if (this.pointed?.node) this.ring(this.pointed.node, ACCENT);
    this.labels = drawLabels(this, visible);
  }

  drawGroups() {
    const {
      context,
      scale,
      emphasis: { lit },
    } = this;
    const litGroups = lit && new Set([...lit].map((node) => node.group));
    context.save();
    context.transform(scale, 0, 0, scale, this.left, this.top);
    for (const group of this.corpus.groups.filter(({ outline }) => outline)) {
      Object.assign(context, { fillStyle: group.colours.shade, strokeStyle: group.colours.rim });
      context.lineWidth = (group === this.pointed?.group ? 3 : 1) / scale;
      context.globalAlpha = !litGroups || litGroups.has(group) ? 0.75 : 0.35;
      context.fill(group.outline);
      context.stroke(group.outline);
    }
    context.restore();
  }

  drawLinks(links, opacity) {
    const styles = [...this.corpus.linkStyles, WEAK_LINK];
    const visible = links.filter(
      ({ a, b }) => links.length < MOST_PASSING_LINKS || this.inView(a) || this.inView(b),
    );
    const thickness = clamped((this.smallest * this.scale) / 3.5, 0.5, 1.6);
    const crowding = Math.min(1, (FEW_LINKS / visible.length) ** 0.6);
    this.context.globalAlpha = opacity * crowding;
    for (let style = styles.length - 1; style >= 0; style--) {
      const { colour, width, dash } = styles[style];
      const its = visible.filter((link) => link.style === style);
      this.stroke(its, colour, width * thickness, dash);
    }
    this.context.globalAlpha = 1;
  }

  stroke(links, strokeStyle, lineWidth, dash) {
    const context = Object.assign(this.context, { strokeStyle, lineWidth });
    context.setLineDash(dash.map((length) => DASH_SCALE * length));
    for (const { a, b } of links) {
      context.beginPath();
      context.moveTo(a.sx, a.sy);
      context.lineTo(b.sx, b.sy);
      context.stroke();
    }
    context.setLineDash([]);
  }

  ring({ sx, sy, sr }, strokeStyle) {
    const context = Object.assign(this.context, { strokeStyle, lineWidth: 2 });
    context.beginPath();
    context.arc(sx, sy, 1.25 * sr + 3, 0, 2 * Math.PI);
    context.stroke();
  }
}
