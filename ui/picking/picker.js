// Pick a sentence: the sources, their word graph and the candidates, on one screen.

const GRAPH_BAR = 34;
// In characters.
const READOUT_LINE = 90;

class Picker {
  constructor(host, shell) {
    this.shell = shell;
    this.sources = new Sources();
    this.candidates = new Candidates({
      point: (index) => this.light(index ?? this.selected),
      select: (index) => this.choose(index),
      save: () => shell.save(),
    });
    this.figure = element("div", { class: "figure" });
    this.heading = element("div", { class: "heading" });
    this.readout = element("div", { class: "readout", dir: "auto" });
    this.root = element("div", { class: "picker" }, this.sources.root, this.figure);
    this.root.append(this.heading, this.candidates.root);
    host.append(this.root);
    this.graph = new WordGraphView(this.figure, {
      onFull: (full) => this.onFull(full),
      caption: this.readout,
    });
    this.resizes = new ResizeObserver(() => requestAnimationFrame(() => this.fillWindow()));
    this.resizes.observe(this.root);
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    window.addEventListener("wordpath-full-graph", (event) => this.receiveFull(event.detail), { signal });
  }

  show(view, answer) {
    this.view = view;
    const found = view.candidates.findIndex(({ path }) => String(path) === String(answer));
    const notes = answer && found < 0 ? [this.unlisted(answer), ...view.notes] : view.notes;
    const title = element("b", {}, counted(view.candidates.length, "candidate"));
    const said = notes.map((note) => element("span", { class: "note" }, note));
    const help = view.candidates.length > 1 ? "Bold words are not in the selected one." : "";
    this.heading.replaceChildren(title, ...(said.length ? said : [help]));
    this.sources.show(view.sources, new Set(view.candidates.flatMap(({ nodes }) => nodes)));
    this.candidates.show(view.candidates);
    const longest = Math.max(...view.candidates.map(({ pieces }) => pieces.join("").length));
    // Room for the longest from the start, so that the graph keeps still as the light moves.
    this.readout.style.setProperty("--lines", Math.min(4, Math.ceil(longest / READOUT_LINE)));
    this.root.classList.toggle("long", longest > READOUT_LINE);
    this.figure.style.flexBasis = `${view.figure.height + GRAPH_BAR}px`;
    const paths = view.candidates.map(({ nodes }) => ({ nodes: [START, ...nodes, END] }));
    this.scene = { figure: view.figure, paths };
    this.graph.toggleFull(false);
    this.graph.show(this.scene);
    this.lit = null;
    this.select(Math.max(found, 0));
  }

  answer() {
    return this.view.candidates[this.selected].path;
  }

  shown() {
    return { candidates: this.view.candidates.map(({ path }) => path) };
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const { selected } = this;
    const { perColumn, rows } = this.candidates;
    const actions = {
      ArrowDown: () => this.choose(selected + 1),
      ArrowUp: () => this.choose(selected - 1),
      ArrowRight: () => selected < perColumn && rows[perColumn] && this.choose(selected + perColumn),
      ArrowLeft: () => selected >= perColumn && this.choose(selected - perColumn),
      Home: () => this.choose(0),
      End: () => this.choose(rows.length - 1),
      PageDown: () => this.sources.page(1),
      PageUp: () => this.sources.page(-1),
      g: () => this.graph.toggleFull(),
      G: () => this.graph.toggleFull(),
      Escape: () => this.graph.toggleFull(false),
      "+": () => this.graph.zoom(1),
      "=": () => this.graph.zoom(1),
      "-": () => this.graph.zoom(-1),
    };
    actions[event.key]?.();
    return event.key in actions;
  }

  destroy() {
    clearTimeout(this.retry);
    this.listeners.abort();
    this.resizes.disconnect();
    this.graph.destroy();
  }

  choose(index) {
    this.select(Math.max(0, Math.min(this.view.candidates.length - 1, index)));
    this.shell.changed();
  }

  select(index) {
    this.selected = index;
    this.candidates.select(index);
    this.shell.frame.root.setAttribute("aria-activedescendant", this.candidates.rows[index].id);
    this.lit = null;
    this.light(index);
  }

  light(index) {
    if (index === this.lit) return;
    this.lit = index;
    const { pieces, nodes } = this.view.candidates[index];
    const pointed = index === this.selected ? "" : element("small", {}, "click to select");
    this.readout.replaceChildren(pieces.join(""), pointed);
    this.sources.mark(nodes);
    this.graph.light(index);
  }

  /** An imported label, or one made under another tagger, need not be a candidate. */
  unlisted(path) {
    const words = path.map(([sentence, index]) => this.view.sources[sentence].pieces[index].trim());
    return `Your earlier answer is not in this list: ${words.join(" ")}`;
  }

  /** Let the editor end where the window does, so that the page has nothing to scroll. */
  fillWindow() {
    const editor = this.shell.frame.root;
    const scrolled = document.querySelector('[data-testid="stMain"]')?.scrollTop ?? 0;
    editor.style.setProperty("--top", `${editor.getBoundingClientRect().top + scrolled}px`);
  }

  /** A full graph can be large, so full_graph.js fetches it only when it is asked for. */
  onFull(full) {
    this.root.classList.toggle("full", full);
    clearTimeout(this.retry);
    if (!full || this.scene.full || !this.shell.task) return;
    const detail = this.shell.task.key;
    window.dispatchEvent(new CustomEvent("wordpath-full-graph-wanted", { detail }));
    // Streamlit drops a request that a save overtakes.
    this.retry = setTimeout(() => this.onFull(this.graph.full), RESEND_MS);
  }

  receiveFull({ item, figure }) {
    if (item !== this.shell.task?.key || this.scene.full) return;
    this.scene.full = figure;
    this.graph.show(this.scene, this.lit);
  }
}

export default editorComponent({
  name: "Pick a sentence",
  keys: [
    [["↑", "↓", "←", "→"], "choose"],
    [["PgUp", "PgDn"], "scroll the sources"],
    [["G"], "full graph"],
    [["+", "−"], "zoom"],
  ],
  outcomes: [{ outcome: "none", label: "None is good", key: "N" }],
  create: (host, shell) => new Picker(host, shell),
});
