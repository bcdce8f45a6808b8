// A drawing as a standalone SVG file. Joined after paint.js.

const SVG_MARGIN = 12;
const LEGEND_ROW = 20;
const NOT_XML = /[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]/gu;

/** As much of a canvas context as Painter uses, so that the file and the screen cannot differ. */
class SvgContext {
  #root = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  #saved = [];
  #shape = null;
  #dash = [];
  #down = 0;
  globalAlpha = 1;

  save() { this.#saved.push(this.#down); }
  restore() { this.#down = this.#saved.pop(); }
  translate(_, down) { this.#down += down; }
  setLineDash(dash) { this.#dash = dash; }
  beginPath() { this.#shape = null; }
  roundRect(x, y, width, height, radius) { this.#shape = ["rect", { x, y, width, height, rx: Math.min(radius, height / 2) }]; }
  arc(cx, cy, r) { this.#shape = ["circle", { cx, cy, r }]; }
  fill(path) { this.#paint(path, { fill: this.fillStyle }); }

  stroke(path) {
    const dash = this.#dash.join(" ") || "none";
    this.#paint(path, { fill: "none", stroke: this.strokeStyle, "stroke-width": this.lineWidth, "stroke-dasharray": dash });
  }

  /** The reader may lack the font, so a word is held to the width that the layout gave it. */
  fillText(text, x, y, width) {
    const fitted = width ? { "text-anchor": "middle", textLength: width - 1.5, lengthAdjust: "spacingAndGlyphs" } : {};
    const made = this.#add("text", { x, y, fill: this.fillStyle, "font-size": parseFloat(this.font), ...fitted });
    made.textContent = text.replace(NOT_XML, "\ufffd");
  }

  toFile(x, y, width, height) {
    const attributes = { viewBox: `${x} ${y} ${width} ${height}`, width, height, "font-family": FONT };
    for (const [name, value] of Object.entries(attributes)) this.#root.setAttribute(name, value);
    return new XMLSerializer().serializeToString(this.#root);
  }

  #paint(path, look) {
    const [tag, geometry] = path ? ["path", { d: path.d }] : this.#shape;
    this.#add(tag, { ...geometry, ...look, opacity: this.globalAlpha, transform: `translate(0 ${this.#down})` });
  }

  #add(tag, attributes) {
    const made = document.createElementNS(this.#root.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return this.#root.appendChild(made);
  }
}

/** The painter's figure and paths, with the paths' names beneath. */
function drawingAsSvg(painter, theme) {
  const { figure, strokes } = painter;
  const width = Math.max(figure.width, 160) + 2 * SVG_MARGIN;
  const frame = [-SVG_MARGIN, -SVG_MARGIN, width, figure.height + strokes.length * LEGEND_ROW + 2 * SVG_MARGIN];
  const context = new SvgContext();
  context.fillStyle = theme.paper;
  context.roundRect(...frame, 0);
  context.fill();
  painter.underWords(context, theme, 1);
  for (const node of figure.nodes) painter.word(context, theme, node);
  strokes.forEach(({ name, colour, dash }, row) => {
    const y = figure.height + (row + 1) * LEGEND_ROW - 4;
    Object.assign(context, { strokeStyle: colour, lineWidth: 2, fillStyle: theme.ink, font: `${FONT_SIZE}px` });
    context.setLineDash(dash);
    context.stroke({ d: `M0 ${y}H30` });
    context.fillText(name, 38, y + 4);
  });
  return context.toFile(...frame);
}
