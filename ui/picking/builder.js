// Building a path of one's own, a legal step at a time. It takes the place of the candidates.

const WORDS_AHEAD = 3;

class Builder {
  /** `changed()` is told of each edit, and `moved()` when another next word is chosen. */
  constructor({ changed, moved }) {
    Object.assign(this, { changed, moved });
    this.root = element("div", { class: "choices", role: "listbox", "aria-label": "Next words", dir: "auto" });
    this.root.addEventListener("click", ({ target }) => {
      const index = [...this.root.children].indexOf(target.closest(".choice"));
      if (index >= 0) this.add(index);
    });
  }

  /** `fitted(path)` is what the graph has left of a path that Undo goes back to. */
  open(graph, path, fitted) {
    Object.assign(this, { graph, fitted });
    this.set(path);
  }

  forget() {
    this.past = [];
  }

  set(path) {
    this.path = path;
    this.nodes = this.graph.nodesOf(path);
    this.complete = this.graph.ends(this.nodes);
    this.next = this.graph.next(this.nodes).filter((node) => node !== END);
    this.chosen = 0;
    const choices = this.next.map((node, index) => {
      const rest = this.onward(node);
      const word = this.graph.write([node]);
      const ahead = this.graph.write(rest.slice(0, 1 + WORDS_AHEAD)).slice(word.length);
      const key = index < 9 ? element("kbd", { "aria-hidden": "true" }, String(index + 1)) : "";
      const about = { class: "choice", role: "option", id: `choice-${index}`, "aria-label": word };
      return element("div", about, key, element("b", {}, word), element("small", {}, ahead));
    });
    this.root.replaceChildren(...choices);
    choices[0]?.setAttribute("aria-selected", "true");
  }

  /** A next word, and the rest of the source sentence that it would be taken from. */
  onward(node) {
    const [number, index] = this.graph.extended(this.path, [node]).at(-1);
    return this.graph.view.sources[number].nodes.slice(index);
  }

  edit(path) {
    if (String(path) === String(this.path)) return;
    this.past.push(this.path);
    this.set(path);
    this.changed();
  }

  undo() {
    if (!this.past.length) return;
    this.set(this.fitted(this.past.pop()));
    this.changed();
  }

  add(index) {
    if (index < this.next.length) this.edit(this.graph.extended(this.path, [this.next[index]]));
  }

  /** Follow the chosen word's sentence for as long as its steps are legal. */
  follow() {
    if (!this.next.length) return;
    const nodes = [...this.nodes];
    for (const node of this.onward(this.next[this.chosen])) {
      if (!this.graph.next(nodes).includes(node)) break;
      nodes.push(node);
    }
    this.edit(this.graph.extended(this.path, nodes.slice(this.nodes.length)));
  }

  /** Cut the path back to a word on it, or go on to another, by drawn edges if they lead there. */
  goTo(node, edges) {
    if (node === START || this.nodes.includes(node)) {
      this.edit(this.path.slice(0, this.nodes.indexOf(node) + 1));
      return true;
    }
    const drawn = new Set(edges.map(({ from, to }) => edgeKey(from, to)));
    const way = this.next.includes(node)
      ? [node]
      : (this.graph.route(this.nodes, node, (from, to) => drawn.has(edgeKey(from, to))) ??
        this.graph.route(this.nodes, node));
    if (way) this.edit(this.graph.extended(this.path, way));
    return Boolean(way);
  }

  choose(step) {
    const choices = this.root.children;
    if (!choices.length) return;
    choices[this.chosen].removeAttribute("aria-selected");
    this.chosen = (this.chosen + step + choices.length) % choices.length;
    choices[this.chosen].setAttribute("aria-selected", "true");
    choices[this.chosen].scrollIntoView({ block: "nearest" });
    this.moved();
  }

  takeBack() {
    this.edit(this.path.slice(0, -1));
  }

  keys() {
    const digits = [..."123456789"].map((digit, index) => [digit, () => this.add(index)]);
    return {
      ...Object.fromEntries(digits),
      ArrowRight: () => this.choose(1),
      ArrowDown: () => this.choose(1),
      ArrowLeft: () => this.choose(-1),
      ArrowUp: () => this.choose(-1),
      " ": () => this.add(this.chosen),
      t: () => this.follow(),
      Backspace: () => this.takeBack(),
      z: () => this.undo(),
    };
  }
}
