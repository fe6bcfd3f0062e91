// Names on the map: each is written only where it covers no other.

const MOST_NAMED = 350; // nodes in view; more leave no room for names
const ALWAYS_NAMED = 80; // nodes in view; more are named only when zoomed in
const ZOOM_FOR_NAMES = 1.5;
const FEW_GROUPS = 12;
const LONGEST_NAME = 30,
  LONGEST_MARKS = 38,
  LONGEST_GROUP_NAME = 56; // letters
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];
const CELL = 3; // pixels
const LABEL_HEIGHT = 14;
const ZOOM_BUTTONS = [0, 0, 135, 45];
const NODE = 1,
  LABEL = 2;

/** A canvas has no <bdi>; these characters isolate a user's words as it does. */
const isolatedText = (text, most = LONGEST_NAME) => `\u2068${shortened(text, most)}\u2069`;

/** A node of two documents names both. Of more, it names those in the panel, or else its first. */
function nodeName({ members }, inPanel) {
  const chosen = inPanel.filter((doc) => members.includes(doc));
  const named = members.length === 2 ? members : chosen.length ? chosen : [members[0]];
  const rest = members.length - named.length;
  const titles = named.map(({ title }) => isolatedText(title));
  return titles.join(" · ") + (rest ? ` +${number(rest)}` : "");
}

class Lettering {
  constructor(context, width, height) {
    Object.assign(this, { context, width, height, columns: Math.ceil(width / CELL) });
    this.cells = new Uint8Array(this.columns * Math.ceil(height / CELL));
    this.written = [];
  }

  /** Calls `visit` with each cell of a box, until it returns true. */
  someCell([left, top, right, bottom], visit) {
    const [first, last] = [Math.max(left, 0), Math.min(right, this.width - 1)].map((x) =>
      Math.floor(x / CELL),
    );
    for (let row = Math.max(0, Math.floor(top / CELL)); row * CELL <= bottom; row++) {
      for (let column = first; column <= last; column++)
        if (visit(row * this.columns + column)) return true;
    }
    return false;
  }

  occupy(box, kind = NODE) {
    this.someCell(box, (cell) => void (this.cells[cell] |= kind));
  }

  /** Write at the first free place, a point and a direction; if `insist`, over nodes if need be. */
  write(text, places, { colour, bold, insist, target }) {
    const { context } = this;
    context.font = `${bold ? "600 12.5px" : "11.5px"} system-ui, "Segoe UI", "Noto Sans", sans-serif`;
    const width = context.measureText(text).width;
    const boxes = places
      .map(([x, y, dx, dy]) => [
        x + ((dx - 1) * width) / 2 + 4 * dx,
        y + ((dy - 1) * LABEL_HEIGHT) / 2 + 3 * dy,
      ])
      .map(([x, y]) => [x, y, x + width, y + LABEL_HEIGHT])
      .filter((box) => box[0] >= 0 && box[1] >= 0 && box[2] <= this.width && box[3] <= this.height);
    const freeOf = (kinds) =>
      boxes.find((box) => !this.someCell(box, (cell) => this.cells[cell] & kinds));
    const box = freeOf(NODE | LABEL) ?? (insist && freeOf(LABEL));
    if (!box) return false;
    this.occupy([box[0] - 3, box[1], box[2] + 3, box[3]], LABEL);
    Object.assign(context, {
      fillStyle: colour,
      strokeStyle: "#ffffffdd",
      lineWidth: 3,
      lineJoin: "round",
    });
    context.strokeText(text, box[0], box[3] - 3);
    context.fillText(text, box[0], box[3] - 3);
    this.written.push({ text, box, target });
    return true;
  }
}

/** The places round a group's outline, or with none its typical member; the best first. */
function placesRound(map, { hull, typical: { node } }) {
  const places = SIDES.map(([dx, dy]) => {
    const [x, y] = hull.length
      ? least(hull, (corner) => -corner[0] * dx - corner[1] * dy)
      : [node.x + node.radius * dx, node.y + node.radius * dy];
    return [map.left + x * map.scale, map.top + y * map.scale, dx, dy];
  });
  const [left, top, right, bottom] = map.bounds;
  const middle = [
    map.left + (map.scale * (left + right)) / 2,
    map.top + (map.scale * (top + bottom)) / 2,
  ];
  const outward = ([x, y, dx, dy]) =>
    ((x - middle[0]) * dx + (y - middle[1]) * dy) / Math.hypot(dx, dy);
  const upright = ([, , dx, dy]) => (dx ? 0 : 2 - dy);
  const merit = map.corpus.groups.length <= FEW_GROUPS ? outward : upright;
  return places.sort((a, b) => merit(b) - merit(a));
}

/** First the chosen nodes, then groups, typical members, outliers and, if there is room, the rest. */
function drawLabels(map, visible) {
  const {
    corpus: { groups },
    emphasis: { lit, chosen, docs },
  } = map;
  const lettering = new Lettering(map.context, map.width, map.height);
  const name = (node, gap, look) => {
    const reach = node.sr + gap;
    const outward = node.x < node.group?.middle ? -1 : 1;
    const places = SIDES.slice(0, 4).map(([dx, dy]) => [
      node.sx + outward * dx * reach,
      node.sy + dy * reach,
      outward * dx,
      dy,
    ]);
    const text = map.corpus.nodeIsGroup
      ? `${node.group.number}: ${isolatedText(incipit(node.members[0]))}`
      : nodeName(node, docs);
    lettering.write(text, places, { colour: INK, target: { node }, ...look });
  };
  const relevant = visible.filter((node) => !lit || lit.has(node));
  lettering.occupy(ZOOM_BUTTONS, LABEL);
  for (const { sx, sy, sr } of relevant) lettering.occupy([sx - sr, sy - sr, sx + sr, sy + sr]);
  for (const node of chosen) name(node, 5, { bold: true, insist: true });

  const inSight = new Set(relevant.map((node) => node.group));
  const isFew = inSight.size <= FEW_GROUPS;
  for (const group of groups
    .filter((each) => map.corpus.hasGroups && inSight.has(each))
    .slice(0, MOST_NAMED)) {
    const places = placesRound(map, group);
    const look = { colour: group.colours.text, bold: true, target: { group } };
    const byMarks = (count) =>
      `Group ${group.number}: ${group.marks
        .slice(0, count)
        .map((mark) => isolatedText(mark, LONGEST_MARKS))
        .join("; ")}`;
    const marked = isFew && group.marks.length ? [byMarks(2), byMarks(1)] : [];
    const told = group.name ? [isolatedText(group.name, LONGEST_MARKS)] : marked;
    if (
      !told.some((text) => text.length <= LONGEST_GROUP_NAME && lettering.write(text, places, look))
    ) {
      lettering.write(String(group.number), places, { ...look, insist: isFew });
    }
  }

  const rank = (node) => (node.group?.typical.node === node ? 0 : node.group ? 2 : 1);
  const namesAll =
    relevant.length <= ALWAYS_NAMED || (map.zoom > ZOOM_FOR_NAMES && relevant.length <= MOST_NAMED);
  const named = relevant.filter((node) => !chosen.includes(node) && (namesAll || rank(node) < 2));
  if (namesAll || isFew || map.corpus.nodeIsGroup) {
    for (const node of named.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_NAMED)) name(node, 0);
  }
  return lettering.written;
}
