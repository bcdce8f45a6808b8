// Pick a sentence: the sources, their word graph and the candidates, on one screen.

const GRAPH_BAR = 34;
// In characters.
const READOUT_LINE = 90;
const NOTHING = -1;

class Picker {
  constructor(host, shell) {
    this.shell = shell;
    this.sources = new Sources((number) => this.toggleSource(number));
    this.builder = new Builder({ changed: () => this.edited(), moved: () => this.lightOwn() });
    this.candidates = new Candidates({
      point: (index) => this.light(index ?? this.selected),
      select: (index) => this.choose(index),
      save: () => shell.save(),
    });
    this.figure = element("div", { class: "figure" });
    this.heading = element("div", { class: "heading" });
    this.readout = element("div", { class: "readout", dir: "auto" });
    this.root = element("div", { class: "picker" }, this.sources.root, this.figure);
    this.refusal = element("div", { class: "refusal", role: "status" });
    this.root.append(this.refusal, this.heading, this.candidates.root, this.builder.root);
    host.append(this.root);
    this.graph = new WordGraphView(this.figure, {
      onFull: (full) => this.onFull(full),
      onWord: (node) => this.goTo(node),
      caption: this.readout,
    });
    this.resizes = new ResizeObserver(() => requestAnimationFrame(() => this.fillWindow()));
    this.resizes.observe(this.root);
    this.requests = new Requests(() => this.wanted(), (reply) => this.receive(reply));
  }

  /** An answer is a path, or {path, dropped, building, built}. One without a path selects nothing. */
  show(view, answer) {
    const parts = Array.isArray(answer) ? { path: answer } : (answer ?? {});
    const { path = null, dropped = [], building = false, built = null } = parts;
    this.whole = view;
    this.views = new Map([["", view]]);
    // An imported label may use a sentence that it drops.
    this.dropped = dropped.filter((number) => !path?.some(([used]) => used === number));
    // The annotator's own sentence, while the candidates are in view.
    this.built = built;
    this.builder.forget();
    // By the sources dropped, what was chosen before another was dropped or restored.
    this.choices = new Map();
    // By the sources dropped and a built path, why the guards would refuse it.
    this.refusals = new Map();
    this.sources.rewind();
    this.graph.toggleFull(false);
    this.decided = path !== null;
    const opening = view.suggestion?.answer ?? view.candidates[0].path;
    this.display(answer ? path : opening, building);
  }

  /** Draw the view without the dropped sources, with `path` selected or, if it was chosen, as one's own. */
  display(path, building) {
    const view = (this.view = this.views.get(String(this.dropped)) ?? viewWithout(this.whole, this.dropped));
    const nodesOf = (one) => String(one?.map(([number, index]) => view.sources[number].nodes[index]));
    const find = (one) => view.candidates.findIndex(({ nodes }) => String(nodes) === nodesOf(one));
    const suggested = find(view.suggestion?.answer);
    this.candidates.show(view.candidates, suggested);
    const longest = Math.max(...view.candidates.map(({ pieces }) => pieces.join("").length));
    // Room for the longest from the start, so that the graph keeps still as the light moves.
    this.readout.style.setProperty("--lines", Math.min(4, Math.ceil(longest / READOUT_LINE)));
    this.root.classList.toggle("long", longest > READOUT_LINE);
    this.figure.style.flexBasis = `${view.figure.height + GRAPH_BAR}px`;
    const paths = view.candidates.map(({ nodes }) => ({ nodes: [START, ...nodes, END] }));
    this.scene = { figure: view.figure, full: view.full, paths };
    this.selected = path ? find(path) : NOTHING;
    // Shown as one's own only until a list comes that has it.
    this.unlisted = !building && this.decided && path !== null && this.selected === NOTHING;
    if (building || this.unlisted) this.build(path);
    else this.list();
    this.requests.send();
  }

  list() {
    const { candidates, notes } = this.view;
    this.building = false;
    const help = candidates.length > 1 ? "Bold words are not in the selected one." : "";
    const said = notes.map((note) => element("span", { class: "note" }, note));
    this.arrange(counted(candidates.length, "candidate"), said.length ? said : [help], [
      actionButton("Edit this one", "E", () => this.begin(this.path() ?? [])),
      actionButton(this.built ? "Back to your sentence" : "Build your own", "W", () => this.begin()),
    ]);
    this.graph.show(this.scene);
    this.select(this.selected);
  }

  build(path) {
    const { builder } = this;
    this.building = this.decided = true;
    builder.open(new SourceGraph(this.view), path, (one) => this.fitted(one));
    this.arrange("Next word", ["Click one here or in the graph, or type its number."], [
      stepButton("Add", "Space", () => builder.add(builder.chosen)),
      actionButton("Add to the end", "T", () => builder.follow()),
      stepButton("Take back", "Backspace", () => builder.takeBack()),
      stepButton("Undo", "Z", () => builder.undo()),
      actionButton("Start over", "W", () => this.begin([])),
      actionButton("Candidates", "L", () => this.leave()),
    ]);
    this.lightOwn();
  }

  arrange(title, notes, buttons) {
    const { building, view } = this;
    this.heading.replaceChildren(element("b", {}, title), ...notes, element("span", { class: "tools" }, ...buttons));
    this.candidates.root.hidden = building;
    this.refusal.hidden = !building && !view.candidates.some(({ refusal }) => refusal);
    this.builder.root.hidden = !building;
    const markable = (building ? view.sources : view.candidates).flatMap(({ nodes }) => nodes);
    this.sources.show(view.sources, new Set(markable), this.dropped);
  }

  /** Go to the builder, with `path` or else with the sentence left there. Undo brings that one back. */
  begin(path) {
    if (!this.building) {
      this.build(this.built ? this.fitted(this.built) : (path ?? []));
      this.built = null;
      this.edited();
    }
    if (path) this.builder.edit(path);
  }

  leave() {
    this.built = this.builder.path.length ? this.builder.path : null;
    this.list();
    this.shell.changed();
  }

  edited() {
    this.unlisted = false;
    this.choices.clear();
    this.lightOwn();
    this.shell.changed();
  }

  goTo(node) {
    if (!this.building) this.begin([]);
    const reached = this.builder.goTo(node, this.graph.figure.edges);
    if (!reached) this.shell.hint("No legal steps lead from your last word to that one. Take words back first.");
    this.shell.frame.focus();
  }

  toggleSource(number) {
    const gone = this.dropped.includes(number);
    const dropped = gone ? this.dropped.filter((one) => one !== number) : [...this.dropped, number].sort((a, b) => a - b);
    if (!this.whole.sources.some(({ pieces }, at) => !dropped.includes(at) && pieces.some(hasLetters))) {
      return this.shell.hint("Keep at least one sentence. If none will do, say that none is good (N).");
    }
    const before = this.path();
    this.choices.set(String(this.dropped), [before, this.building && !this.unlisted]);
    const kept = before && (gone ? before : pathWithout(this.view, dropped, before));
    const rest = new SourceGraph(viewWithout(this.view, dropped));
    const whole = gone || (kept && kept.length === before.length && rest.ends(rest.nodesOf(kept)));
    const own = this.building && !(this.unlisted && whole);
    const [path, building] = this.choices.get(String(dropped)) ?? [own || whole ? kept : null, own];
    this.dropped = dropped;
    this.sources.cursor = number;
    this.display(path, building);
    this.shell.changed();
    if (before && !this.path()) this.lostSelection();
    else if (building && path.length < before?.length) this.shell.hint("Your sentence is cut where it needed that source. Restoring it brings the rest back.");
  }

  lostSelection() {
    this.shell.changed();
    this.shell.hint("The sentence that was selected is no longer a candidate. Choose another, or restore the source.");
  }

  /** A path of earlier, as far as it does without the sources dropped since. */
  fitted(path) {
    return path.some(([number]) => this.dropped.includes(number)) ? pathWithout(this.whole, this.dropped, path) : path;
  }

  path() {
    return this.building ? this.builder.path : (this.view.candidates[this.selected]?.path ?? null);
  }

  text() {
    if (!this.building) return this.view.candidates[this.selected].pieces.join("");
    const { graph, nodes } = this.builder;
    return graph.write(nodes).replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
  }

  answer() {
    return { path: this.path(), dropped: this.dropped, building: this.building && !this.unlisted, built: this.built };
  }

  shown() {
    const candidates = this.view.candidates.map(({ path }) => path);
    return { candidates, dropped: this.dropped, suggestion: this.whole.suggestion };
  }

  objection() {
    if (!this.path()) return "Nothing is selected. Choose a sentence, or say that none is good (N).";
    const { complete, nodes, graph } = this.builder;
    if (!this.building || (complete && hasLetters(graph.write(nodes)))) return null;
    return "Your sentence must end where a source does. Add words, or go back to the candidates (L).";
  }

  onKey(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z")) return false;
    const { sources } = this;
    const actions = {
      ...(this.building ? { ...this.builder.keys(), l: () => event.repeat || this.leave() } : this.listKeys()),
      w: () => event.repeat || this.begin(this.building ? [] : undefined),
      j: () => sources.step(1),
      k: () => sources.step(-1),
      x: () => event.repeat || (sources.cursor === null ? sources.step(1) : this.toggleSource(sources.cursor)),
      PageDown: () => sources.page(1),
      PageUp: () => sources.page(-1),
      g: () => this.graph.toggleFull(),
      Escape: () => this.graph.toggleFull(false),
      "+": () => this.graph.zoom(1),
      "=": () => this.graph.zoom(1),
      "-": () => this.graph.zoom(-1),
    };
    // The full graph hides the sources.
    if (["j", "k", "x"].includes(key)) this.graph.toggleFull(false);
    actions[key]?.();
    return key in actions;
  }

  listKeys() {
    const { selected } = this;
    const { perColumn, rows } = this.candidates;
    return {
      ArrowDown: () => this.choose(selected + 1),
      ArrowUp: () => this.choose(selected - 1),
      ArrowRight: () => selected < perColumn && rows[perColumn] && this.choose(selected + perColumn),
      ArrowLeft: () => selected >= perColumn && this.choose(selected - perColumn),
      Home: () => this.choose(0),
      End: () => this.choose(rows.length - 1),
      e: () => this.begin(this.path() ?? []),
      l: () => this.built && this.begin(),
    };
  }

  destroy() {
    this.requests.destroy();
    this.resizes.disconnect();
    this.graph.destroy();
  }

  choose(index) {
    this.decided = true;
    this.choices.clear();
    this.select(Math.max(0, Math.min(this.view.candidates.length - 1, index)));
    this.shell.changed();
  }

  select(index) {
    this.selected = index;
    this.candidates.select(index);
    this.shell.frame.root.setAttribute("aria-activedescendant", this.candidates.rows[index]?.id ?? "");
    this.lit = null;
    this.light(index);
  }

  light(index) {
    if (index === this.lit || this.building) return;
    this.lit = index;
    const { pieces, nodes, refusal } = this.view.candidates[index] ?? { pieces: [], nodes: [] };
    const remark = index === NOTHING ? "Nothing is selected." : index === this.selected ? "" : "click to select";
    const pointed = remark && element("small", {}, remark);
    this.readout.replaceChildren(pieces.join(""), pointed);
    this.mark(refusal);
    this.sources.mark(nodes);
    this.graph.light(index === NOTHING ? null : index);
  }

  lightOwn() {
    const { nodes, next, chosen, complete } = this.builder;
    const drawn = new Set(this.graph.full && this.scene.full ? nodes : this.view.figure.nodes.map(({ id }) => id));
    const state = complete ? "✓ complete" : nodes.length ? "… unfinished" : "Choose the first word.";
    const beyond = nodes.every((node) => drawn.has(node)) ? "" : " · G shows all of it";
    this.readout.replaceChildren(this.text(), element("small", {}, state, beyond));
    this.sources.mark(nodes);
    this.shell.frame.root.setAttribute("aria-activedescendant", next.length ? `choice-${chosen}` : "");
    const own = { nodes: [START, ...nodes, ...(complete ? [END] : [])], next, chosen: next[chosen] };
    this.graph.show({ ...this.scene, paths: [own] }, 0);
    this.mark(this.refusals.get(`${this.dropped}/${this.path()}`));
    this.requests.send();
  }

  mark(refusal) {
    this.refusal.replaceChildren(...refusalMark(refusal));
    this.refusal.title = refusal ?? "";
  }

  /** Let the editor end where the window does, so that the page has nothing to scroll. */
  fillWindow() {
    const editor = this.shell.frame.root;
    const scrolled = document.querySelector('[data-testid="stMain"]')?.scrollTop ?? 0;
    editor.style.setProperty("--top", `${editor.getBoundingClientRect().top + scrolled}px`);
  }

  onFull(full) {
    this.root.classList.toggle("full", full);
    if (full) this.requests.send();
  }

  /** The view without the dropped sources, or else the full graph, which can be large, or a built path's mark. */
  wanted() {
    const { interim, full } = this.view;
    const { task, data } = this.shell;
    if (!task) return null;
    const about = { item: task.key, name: task.id, collection: data.collection, dropped: this.dropped };
    if (interim || (this.graph.full && !full)) return { ...about, full: !interim, path: null };
    const unmarked = this.building && this.builder.complete && !this.refusals.has(`${this.dropped}/${this.path()}`);
    return unmarked ? { ...about, full: false, path: this.path() } : null;
  }

  receive({ item, dropped, view, full, path, refusal }) {
    if (item !== this.shell.task?.key || String(dropped) !== String(this.dropped)) return;
    if (path) {
      if (this.refusals.has(`${dropped}/${path}`)) return;
      this.refusals.set(`${dropped}/${path}`, refusal);
      if (this.building) this.lightOwn();
    } else if (view && this.view.interim) {
      this.views.set(String(dropped), view);
      const before = this.path();
      this.display(before, this.building && !this.unlisted);
      if (before && !this.path()) this.lostSelection();
    } else if (full && !this.view.interim && !this.view.full) {
      this.view.full = this.scene.full = full;
      if (this.building) this.lightOwn();
      else this.graph.show(this.scene, this.lit === NOTHING ? null : this.lit);
    }
  }
}

export default editorComponent({
  name: "Pick a sentence",
  keys: [
    [["↑", "↓", "←", "→"], "choose"],
    [["J", "K"], "next or previous source"],
    [["X"], "drop or restore it"],
    [["PgUp", "PgDn"], "scroll the sources"],
    [["G"], "full graph"],
    [["+", "−"], "zoom"],
  ],
  outcomes: [{ outcome: "none", label: "None is good", key: "N" }],
  create: (host, shell) => new Picker(host, shell),
});
