// Paints a figure (see figure.py) on vis-network's canvas, in the figure's own coordinates.

const START = 0;
const END = 1;
const FONT_SIZE = 14;
const FONT = '"Source Sans", "Source Sans Pro", sans-serif';
const ARROW = 6;
const BACK_DASH = [4, 3];

// The paths' colours stay apart for colour-blind readers, and each has a dash pattern as well.
const THEMES = {
  light: {
    ink: "#1b2230", faint: "#5d6677", line: "#98a1b1", haze: "#d5d9e1",
    paths: ["#0b63c5", "#d55e00", "#00875f", "#b5459b", "#9a7400", "#5b4bc4", "#1593b0", "#555555"],
  },
  dark: {
    ink: "#f1f3f7", faint: "#a6aebd", line: "#667085", haze: "#2e3544",
    paths: ["#62b0ff", "#ff9548", "#35d0a0", "#f08ad8", "#ecd04e", "#a99cff", "#66dcec", "#c4c4c4"],
  },
};
const DASHES = [[], [8, 3], [2, 3], [9, 3, 2, 3], [14, 4], [4, 4], [9, 3, 2, 3, 2, 3], [2, 2, 2, 7]];

function pathStyle(theme, index) {
  const lap = Math.floor(index / DASHES.length);
  return { colour: theme.paths[index % DASHES.length], dash: DASHES[(index + lap) % DASHES.length] };
}

const edgeKey = (from, to) => `${from}>${to}`;
const runsBack = (route) => route.at(-1)[0] < route[0][0];

/** SVG path data for a route: curves that are level at both ends. */
function curve(route) {
  const steps = route.slice(1).map(([x, y], index) => {
    const [x0, y0] = route[index];
    const middle = (x0 + x) / 2;
    return `C${middle} ${y0} ${middle} ${y} ${x} ${y}`;
  });
  return `M${route[0].join(" ")}${steps.join("")}`;
}

class Painter {
  constructor(figure) {
    this.figure = figure;
    this.crowded = figure.nodes.length > 150;
    this.edges = new Map();
    for (const { from, to, route, count } of figure.edges) {
      if (route.length) this.edges.set(edgeKey(from, to), { route, count, ...this.#shape(route) });
    }
    this.strokes = [];
    this.marked = new Set();
  }

  #shape(route) {
    const back = runsBack(route);
    const [x, y] = route.at(-1);
    const way = back && !this.crowded ? -1 : 1;
    const base = x - way * ARROW;
    const line = [...route.slice(0, -1).filter((p, i) => !i || Math.abs(p[0] - x) > ARROW), [base, y]];
    return {
      back,
      line: new Path2D(curve(line)),
      head: new Path2D(`M${x} ${y}L${base} ${y - 3}V${y + 3}Z`),
    };
  }

  /** Strokes are paths with a look: {nodes, colour, dash, offset}. One alone tints its boxes. */
  setStrokes(strokes) {
    this.strokes = strokes;
    this.marked = new Set(strokes.flatMap((stroke) => stroke.nodes));
  }

  underWords(context, theme) {
    context.save();
    context.lineJoin = "round";
    for (const edge of this.edges.values()) {
      const colour = this.crowded && edge.count < 3 ? theme.haze : theme.line;
      if (this.crowded) context.globalAlpha = 0.55;
      if (this.strokes.length > 1) context.globalAlpha = 0.4;
      this.#edge(context, edge, colour, 1, edge.back && !this.crowded ? BACK_DASH : []);
    }
    context.globalAlpha = 1;
    const boxes = (marked) => this.figure.boxes.filter((b) => this.marked.has(b.nodes[0]) === marked);
    for (const box of boxes(false)) this.#box(context, theme, box, false);
    for (const stroke of this.strokes) this.#stroke(context, theme, stroke);
    for (const box of boxes(true)) this.#box(context, theme, box, true);
    context.restore();
  }

  word(context, theme, node) {
    const terminal = node.id === START || node.id === END;
    context.font = `${FONT_SIZE}px ${FONT}`;
    context.textAlign = "center";
    context.textBaseline = "alphabetic";
    context.fillStyle = terminal ? theme.paper : this.marked.has(node.id) ? theme.ink : theme.faint;
    context.fillText(node.label, node.x, node.y + FONT_SIZE * 0.31, node.width + 1.5);
  }

  #stroke(context, theme, { nodes, colour, dash, offset }) {
    context.save();
    context.translate(0, offset);
    const width = (this.strokes.length > 1 ? 1.8 : 2.4) * (this.crowded ? 2 : 1);
    nodes.slice(1).forEach((node, index) => {
      const edge = this.edges.get(edgeKey(nodes[index], node));
      if (!edge) return;
      this.#edge(context, edge, colour, width, edge.back && !dash.length ? BACK_DASH : dash);
      if (!edge.count) this.#skipMark(context, theme, edge.route, colour);
    });
    context.restore();
  }

  #edge(context, edge, colour, width, dash) {
    context.strokeStyle = context.fillStyle = colour;
    context.lineWidth = width;
    context.setLineDash(dash);
    context.stroke(edge.line);
    context.setLineDash([]);
    context.fill(edge.head);
    if (width > 2) {
      context.lineWidth = 1;
      context.stroke(edge.head);
    }
  }

  /** A ring halfway along a step that is no edge of the graph. */
  #skipMark(context, theme, route, colour) {
    const half = Math.ceil(route.length / 2);
    const [[x0, y0], [x1, y1]] = route.slice(half - 1, half + 1);
    context.beginPath();
    context.arc((x0 + x1) / 2 - Math.sign(x1 - x0) * 2, (y0 + y1) / 2, 4, 0, 2 * Math.PI);
    context.fillStyle = theme.paper;
    context.strokeStyle = colour;
    context.lineWidth = 1.8;
    context.fill();
    context.stroke();
  }

  #box(context, theme, { nodes, x, y, width, height }, marked) {
    const terminal = nodes[0] === START || nodes[0] === END;
    const tint = marked && this.strokes.length === 1 && !terminal ? this.strokes[0].colour : null;
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, terminal ? height / 2 : 4);
    context.fillStyle = terminal ? theme.ink : theme.paper;
    context.fill();
    if (terminal) return;
    if (tint) {
      context.fillStyle = `${tint}26`;
      context.fill();
    }
    context.strokeStyle = tint ?? (marked ? theme.faint : theme.line);
    context.lineWidth = tint ? 1.8 : 1;
    context.stroke();
  }
}
