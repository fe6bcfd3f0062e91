// Mouse, touch and keyboard on the map.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_STEP = 1.6;
const DRAG_STARTS_AT = 4; // pixels
const KEY_PAN = 80; // pixels
const WHEEL_LINE = 30; // pixels, where the wheel counts in lines
const WHEEL_SLOWNESS = 400; // pixels, to zoom by a factor of e
const PINCH_GAIN = 4; // A touchpad's pinch comes as a slow wheel with Ctrl.
const NAMED_IN_A_TIP = 5;

function pathOf({ node, link, group }, corpus) {
  if (link) return `pair/${link.a.members[0].id}/${link.b.members[0].id}`;
  if (node && !(corpus.nodeIsGroup && node.group)) return `document/${node.members[0].id}`;
  return `group/${(group ?? node.group).number}`;
}

function tipFor({ node, link, group }, corpus) {
  const small = (...parts) => element("small", joined(parts));
  if (link) {
    const ends = [link.a, link.b].map((end) => element("small", namesOf(end.members)));
    return [`Similarity ${scoreText(link.score)}`, ends];
  }
  if (group)
    return [group.title, small(counted(group.members.length, "document"), group.marks[0])];
  const labels = [...new Set(node.members.map(({ label }) => label))].slice(0, NAMED_IN_A_TIP);
  return [namesOf(node.members), small(corpus.groupName(node), ...labels)];
}

function namesOf(docs) {
  const named = docs.slice(0, NAMED_IN_A_TIP).map(({ title }) => title);
  const rest = docs.length - named.length;
  return [joined(named), rest > 0 && ` and ${number(rest)} more`];
}

/** Single out a node, link or group, and name it in a tip near a point. */
function pointAt(map, target, x, y) {
  const tip = byId("tip");
  if (["node", "link", "group"].some((kind) => target?.[kind] !== map.pointed?.[kind])) {
    map.pointed = target;
    if (target) tip.replaceChildren(element("div", tipFor(target, map.corpus)));
    map.redraw();
  }
  tip.hidden = !target || x === undefined;
  if (tip.hidden) return;
  const above = y + 16 + tip.offsetHeight > map.height;
  tip.style.left = `${Math.max(0, Math.min(x + 12, map.width - tip.offsetWidth - 4))}px`;
  tip.style.top = `${above ? y - 12 - tip.offsetHeight : y + 16}px`;
}

function followPointers(map, open) {
  const { canvas } = map;
  const pressed = new Map();
  let travelled = 0;
  canvas.onpointerdown = (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
    travelled = pressed.size > 1 ? Infinity : 0;
  };
  canvas.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
    const before = pressed.get(pointerId);
    pointAt(map, before ? null : map.at(x, y), x, y);
    canvas.classList.toggle("pointing", Boolean(map.pointed));
    if (!before) return;
    pressed.delete(pointerId);
    const [other] = pressed.values();
    const apart = (point) => Math.hypot(point[0] - other[0], point[1] - other[1]) + 1;
    if (other) map.zoomBy(apart([x, y]) / apart(before), ...other);
    else map.pan(x - before[0], y - before[1]);
    travelled += Math.hypot(x - before[0], y - before[1]);
    pressed.set(pointerId, [x, y]);
  };
  canvas.onpointerup = canvas.onpointercancel = ({ pointerId }) => void pressed.delete(pointerId);
  canvas.onclick = ({ offsetX, offsetY }) =>
    travelled < DRAG_STARTS_AT && open(map.at(offsetX, offsetY));
  canvas.onpointerleave = canvas.onblur = () => pointAt(map, null);
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? WHEEL_LINE : event.ctrlKey ? PINCH_GAIN : 1);
      pointAt(map, null);
      map.zoomBy(Math.exp(-pixels / WHEEL_SLOWNESS), event.offsetX, event.offsetY);
    },
    { passive: false },
  );
}

/** The nearest node that way, where going straight counts for more than going aside. */
function nextNode(nodes, from, [dx, dy]) {
  return least(nodes, ({ x, y }) => {
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    return ahead > 0 ? ahead + 2 * Math.abs((x - from.x) * dy + (y - from.y) * dx) : Infinity;
  });
}

function followKeys(map, open) {
  const {
    canvas,
    corpus: { nodes },
  } = map;
  const visit = (node) => {
    map.project();
    if (!map.inView({ ...node, sr: -20 })) map.frame(boundsOf([node]), map.zoom);
    map.project();
    pointAt(map, { node }, node.sx, node.sy);
  };
  const current = () =>
    map.pointed?.node ??
    map.emphasis.chosen[0] ??
    least(nodes, ({ x, y }) => Math.hypot(x - map.x, y - map.y));
  canvas.onfocus = () => canvas.matches(":focus-visible") && visit(current());
  canvas.onkeydown = (event) => {
    const way = !event.altKey && !event.metaKey && ARROWS[event.key];
    if (way && event.shiftKey) {
      pointAt(map, null);
      map.pan(-KEY_PAN * way[0], -KEY_PAN * way[1]);
    } else if (way) visit(nextNode(nodes, current(), way) ?? current());
    else if (event.key === "Enter" || event.key === " ") open({ node: current() });
    else return;
    event.preventDefault();
  };
  const zoom = (factor) => () => {
    const node = map.pointed?.node;
    map.zoomBy(factor, node?.sx, node?.sy);
  };
  byId("zoom-in").onclick = zoom(ZOOM_STEP);
  byId("zoom-out").onclick = zoom(1 / ZOOM_STEP);
  byId("zoom-fit").onclick = () => {
    pointAt(map, null);
    map.showAll();
  };
}
