// Names on the map: each is written only where it covers no other.

const CELL = 3; // pixels
const LABEL_HEIGHT = 14;
const NODE = 1, LABEL = 2;

class Lettering {
  constructor(context, width, height) {
    Object.assign(this, { context, width, height, columns: Math.ceil(width / CELL) });
    this.cells = new Uint8Array(this.columns * Math.ceil(height / CELL));
    this.written = [];
  }

  /** Calls `visit` with each cell of a box, until it returns true. */
  someCell([left, top, right, bottom], visit) {
    const [first, last] = [Math.max(left, 0), Math.min(right, this.width - 1)].map((x) => Math.floor(x / CELL));
    for (let row = Math.max(0, Math.floor(top / CELL)); row * CELL <= bottom; row++) {
      for (let column = first; column <= last; column++) if (visit(row * this.columns + column)) return true;
    }
    return false;
  }

  occupy(box, kind = NODE) {
    this.someCell(box, (cell) => void (this.cells[cell] |= kind));
  }

  /** Write beside a box, on the first free side; if `insist`, over nodes should none be free. */
  write(text, [left, top, right, bottom], { colour, bold, insist, above, target }) {
    const { context } = this;
    context.font = `${bold ? "600 12.5px" : "11.5px"} system-ui, "Segoe UI", "Noto Sans", sans-serif`;
    const width = context.measureText(text).width;
    const [x, y] = [(left + right - width) / 2, (top + bottom - LABEL_HEIGHT) / 2];
    const inside = Math.max(2, Math.min(x, this.width - width - 2));
    const beside = [[right + 4, y], [left - 4 - width, y]];
    const over = [[inside, top - LABEL_HEIGHT - 3], [inside, bottom + 3]];
    const boxes = (above ? [...over, ...beside] : [...beside, ...over])
      .map(([x, y]) => [x, y, x + width, y + LABEL_HEIGHT])
      .filter((box) => box[0] >= 0 && box[1] >= 0 && box[2] <= this.width && box[3] <= this.height);
    const freeOf = (kinds) => boxes.find((box) => !this.someCell(box, (cell) => this.cells[cell] & kinds));
    const box = freeOf(NODE | LABEL) ?? (insist && freeOf(LABEL));
    if (!box) return false;
    this.occupy([box[0] - 3, box[1], box[2] + 3, box[3]], LABEL);
    Object.assign(context, { fillStyle: colour, strokeStyle: "#ffffffdd", lineWidth: 3, lineJoin: "round" });
    context.strokeText(text, box[0], box[3] - 3);
    context.fillText(text, box[0], box[3] - 3);
    this.written.push({ text, box, target });
    return true;
  }
}
