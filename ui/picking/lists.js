// The two lists of the Pick editor: the source sentences and the candidates.

const ONE_COLUMN = 10;
const HEADLINE_TOKENS = 16;
const FIRST_ROWS = 60;

class Sources {
  constructor() {
    this.list = element("ol", { class: "source-list", "aria-label": "Source sentences", tabindex: "-1" });
    this.heading = element("div", { class: "heading" });
    this.root = element("div", { class: "sources" }, this.heading, this.list);
  }

  /** Only the words in `markable` get an element, and only the first rows until the list scrolls. */
  show(sources, markable) {
    this.marks = new Map([...markable].map((node) => [node, []]));
    this.marked = [];
    // Only if it was scrolled, since this makes the browser lay the page out.
    if (this.list.onscroll === null) this.list.scrollTop = 0;
    this.list.replaceChildren(...sources.slice(0, FIRST_ROWS).map((source) => this.row(source)));
    this.list.onscroll = () => {
      if (!this.list.scrollTop) return;
      this.list.onscroll = null;
      this.list.append(...sources.slice(FIRST_ROWS).map((source) => this.row(source)));
      this.mark(this.marked);
    };
    const tokens = sources.reduce((sum, { pieces }) => sum + pieces.length, 0);
    this.list.classList.toggle("prose", tokens > HEADLINE_TOKENS * sources.length);
    const title = element("b", {}, counted(sources.length, "source sentence"));
    this.heading.replaceChildren(title, "The lit path’s words are underlined.");
  }

  row({ pieces, nodes }) {
    const parts = pieces.flatMap((piece, index) => {
      const marks = this.marks.get(nodes[index]);
      if (!marks) return piece;
      const word = piece.trimEnd();
      marks.push(element("span", {}, word));
      return [marks.at(-1), piece.slice(word.length)];
    });
    return element("li", { dir: "auto" }, ...parts);
  }

  mark(nodes) {
    this.marked = nodes;
    for (const [node, marks] of this.marks) {
      for (const mark of marks) mark.classList.toggle("used", nodes.includes(node));
    }
  }

  page(direction) {
    this.list.scrollBy(0, direction * 0.8 * this.list.clientHeight);
  }
}

class Candidates {
  /** `on` has point(index or null), select(index) and save(). */
  constructor(on) {
    this.root = element("div", { class: "candidates", role: "listbox", "aria-label": "Candidates" });
    const onRow = (type, act) =>
      this.root.addEventListener(type, (event) => {
        const index = this.rows.indexOf(event.target.closest(".candidate"));
        if (index >= 0) act(index, event);
      });
    // Not pointerenter, which also comes when a new item is drawn under a resting pointer.
    onRow("pointermove", on.point);
    onRow("click", (index, event) => {
      if (event.detail <= 1) on.select(index);
      else if (event.detail === 2 && this.clicked === this.rows[index]) on.save();
      this.clicked = this.rows[index];
    });
    this.root.addEventListener("pointerleave", () => on.point(null));
  }

  show(candidates) {
    const uses = new Map();
    for (const node of candidates.flatMap(({ nodes }) => nodes)) uses.set(node, (uses.get(node) ?? 0) + 1);
    const isCommon = (node) => uses.get(node) > candidates.length / 2;
    this.candidates = candidates;
    this.words = candidates.map(({ pieces }) => pieces.map((piece) => element("span", {}, piece)));
    this.rows = candidates.map(({ pieces, nodes }, index) => {
      // A row that is too long gives up the runs of words that most rows have, not its own.
      const text = element("span", { class: "text", dir: "auto" });
      nodes.forEach((node, place) => {
        const kind = isCommon(node) ? "common" : "own";
        if (text.lastChild?.className !== kind) text.append(element("span", { class: kind }));
        text.lastChild.append(this.words[index][place]);
      });
      for (const run of text.children) if (run.textContent.length < 16) run.className = "short";
      const about = { class: "candidate", role: "option", id: `candidate-${index}`, "aria-label": pieces.join("") };
      return element("div", about, element("span", { class: "number" }, String(index + 1)), text);
    });
    this.perColumn = candidates.length > ONE_COLUMN ? Math.ceil(candidates.length / 2) : candidates.length;
    this.root.style.setProperty("--rows", this.perColumn);
    this.root.replaceChildren(...this.rows);
  }

  /** Select a row, and bring out the words by which each other row differs from it. */
  select(selected) {
    const chosen = this.candidates[selected].nodes;
    this.rows.forEach((row, index) => {
      row.setAttribute("aria-selected", index === selected);
      this.candidates[index].nodes.forEach((node, place) => {
        this.words[index][place].classList.toggle("differs", !chosen.includes(node));
      });
    });
  }
}
