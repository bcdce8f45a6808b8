// The length slider, the word graph and the reasons under it (see explorer.py).

const BAR_HEIGHT = 38;
const FULL_HEIGHT = 480;

function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function plainButton(label, title, act) {
  return Object.assign(element("button", { type: "button", title }, label), { onclick: act });
}

class Explorer {
  constructor(parent) {
    this.slider = element("input", { type: "range", min: 0, "aria-label": "Length" });
    this.slider.oninput = () => this.slide();
    this.length = element("output");
    this.wordList = element("select", { "aria-label": "Explain a word" });
    this.wordList.onchange = () => (this.wordList.value ? this.askWord(+this.wordList.value) : this.ask(null));
    this.disputed = plainButton("Where costs differ most", "Where the paths part, the edge that learning moved furthest from Filippova's rank", () => {
      const edge = mostDisputed(this.scene, this.stop.sentences);
      if (edge) this.askEdge(edge);
    });
    this.host = element("div", { tabindex: "-1", class: "figure" });
    this.panel = element("section", { class: "reasons", "aria-label": "Reasons", hidden: "" });
    const controls = element("div", { class: "controls" },
      element("label", {}, "Length", this.slider), this.length,
      element("span", { class: "hint" }, "Click a word or an arrow to see why it is cheap or dear."),
      this.disputed);
    const beneath = element("div", { class: "controls" }, this.wordList,
      element("span", { class: "remark" }, "Underlined words are not in Filippova's sentence, or stand elsewhere in it."),
      element("span", { class: "hint" }, "Download"),
      plainButton("SVG", "Download the figure as drawn", () => {
        if (this.view.painter) download("word-graph.svg", "image/svg+xml", drawingAsSvg(this.view.painter, themeAround(this.host)));
      }),
      plainButton("GraphML", "Download the whole graph, with counts and costs", () =>
        download("word-graph.graphml", "application/graphml+xml", this.scene.graphml)));
    const root = element("div", { class: "explorer" }, controls, this.host, beneath, this.panel);
    root.addEventListener("keydown", ({ key }) => key === "Escape" && this.ask(null));
    parent.append(root);
    this.view = new WordGraphView(this.host, {
      onFull: () => this.resize(),
      onWord: (node) => this.askWord(node),
      onEdge: (edge) => this.askEdge(edge),
    });
    this.host.addEventListener("keydown", (event) => {
      if (event.key.toUpperCase() === "G" && !event.ctrlKey && !event.metaKey) this.view.toggleFull();
    });
  }

  /** A rerun that changes nothing leaves the slider, the reasons and the reader's zoom alone. */
  show({ scene, cards }) {
    this.cards = cards;
    if (scene === this.json) return this.fillCards();
    this.json = scene;
    this.scene = JSON.parse(scene);
    const { stops, words, systems } = this.scene;
    Object.assign(this.slider, { max: stops.length - 1, value: 0 });
    const options = words.map((word, value) => element("option", { value }, word)).slice(END + 1);
    this.wordList.replaceChildren(element("option", { value: "" }, "Choose a word"), ...options);
    this.disputed.hidden = !systems.some(({ kind }) => kind === "learned");
    this.ask(null);
    this.slide();
  }

  /** The first stop has each system's own answer, and the others one length each. */
  get stop() {
    return this.scene.stops[this.slider.value];
  }

  slide() {
    const { words, figure, sentences } = this.stop;
    this.length.textContent = this.slider.ariaValueText = words === null ? "each system's own" : counted(words, "word");
    const paths = this.scene.systems.map(({ title }, index) => ({ name: title, nodes: sentences[index]?.nodes ?? [] }));
    this.fillCards();
    this.resize();
    this.view.show({ figure, full: this.scene.full, paths, named: true });
    if (this.asked) this.explain();
  }

  /** The cards are the page's. cards.css hides a card's own answer while it has one of these. */
  fillCards() {
    const { words, sentences } = this.stop;
    this.scene.systems.forEach(({ name, kind }, index) => {
      const card = document.querySelector(`${this.cards} .wp-card[data-system="${name}"]`);
      card?.querySelector(".wp-at-length")?.remove();
      if (words === null) return;
      const one = sentences[index];
      const pieces = one?.pieces.map(([text, departs]) => (departs ? element("mark", {}, text) : text)) ?? [];
      const facts = one ? one.facts + (one.words < words ? ` · none of ${words}` : "") : `It has no ${kind === "crf" ? "grammatical " : ""}sentence this short.`;
      const mark = one?.refusal ? element("p", { class: "wp-refusal" }, ...refusalMark(one.refusal)) : "";
      card?.append(element("div", { class: "wp-at-length" },
        element("div", { class: "wp-output", dir: "auto" }, ...pieces), mark, element("p", { class: "wp-facts" }, facts)));
    });
  }

  resize() {
    const { width, height } = this.stop.figure;
    const scale = Math.max(1, Math.min(LARGEST, this.host.clientWidth / width));
    const needed = Math.max(height * scale, 60) + BAR_HEIGHT;
    this.host.style.height = `${this.view.full ? FULL_HEIGHT : Math.min(FULL_HEIGHT, needed)}px`;
  }

  /** The edges into a word and then out of it, those of the shown paths first. */
  edgesAt(node) {
    const takers = (edge) => this.stop.sentences.filter((one) => takes(one, edge)).length;
    const edges = this.scene.edges.filter(([from, to]) => from === node || to === node);
    edges.sort((a, b) => (b[1] === node) - (a[1] === node) || takers(b) - takers(a) || b[2] - a[2]);
    return edges.map(([from, to]) => [from, to]);
  }

  askWord(node) {
    this.ask({ node, edge: this.edgesAt(node)[0], marked: [node] });
  }

  askEdge(edge, node = edge[1] === END ? edge[0] : edge[1]) {
    this.ask({ node, edge, marked: edge });
  }

  ask(asked) {
    this.asked = asked;
    this.panel.hidden = !asked;
    this.wordList.value = asked?.node > END ? asked.node : "";
    this.view.pointAt(asked);
    if (!asked) return;
    this.explain();
    this.panel.scrollIntoView({ block: "nearest" });
  }

  explain() {
    const { scene, asked: { node, edge, marked }, stop: { sentences } } = this;
    const key = edgeKey(...edge);
    const steps = this.edgesAt(node).map((one, index) => {
      const button = plainButton(one.map((at) => scene.words[at]).join(" → "), "Explain this edge", () => {
        this.askEdge(one, node);
        this.panel.querySelectorAll(".steps button")[index].focus();
      });
      button.ariaPressed = edgeKey(...one) === key;
      return button;
    });
    const columns = scene.systems.map((system, index) =>
      element("div", { "data-system": system.name },
        element("h4", {}, system.title, element("small", {}, takes(sentences[index], edge) ? " goes this way" : "")),
        ...layerReasons(system),
        ...REASONS[system.kind](system, { scene, node, edge, key, sentences, sentence: sentences[index] })));
    this.panel.replaceChildren(
      element("header", {}, element("h3", {}, scene.words[node]), element("div", { class: "steps" }, ...steps),
        plainButton("Close", "Close (Esc)", () => this.ask(null))),
      element("div", { class: "columns" }, ...columns),
      ...faultsOf(scene, sentences),
      ...sourcesOf(scene.sources, marked),
    );
  }

  destroy() {
    this.view.destroy();
  }
}

export default mountedOnce(({ parentElement }) => new Explorer(parentElement), (explorer, { data }) => explorer.show(data));
