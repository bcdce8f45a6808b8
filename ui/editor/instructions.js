// The campaign's instructions, laid over the item so that they take none of its room.

class Instructions {
  constructor(done) {
    this.done = done;
    this.button = actionButton("Instructions", "I", () => this.toggle());
    this.button.setAttribute("aria-expanded", "false");
    this.text = element("div", { class: "text", dir: "auto" });
    const close = actionButton("Close", "Esc", () => this.toggle());
    const head = element("div", { class: "head" }, element("b", {}, "Instructions"), close);
    this.root = element("section", { class: "instructions", tabindex: "-1", hidden: "" }, head, this.text);
    this.root.setAttribute("aria-label", "Instructions");
  }

  get open() {
    return !this.root.hidden;
  }

  toggle() {
    this.root.hidden = this.open;
    this.button.setAttribute("aria-expanded", this.open);
    if (this.open) this.root.focus({ preventScroll: true });
    else this.done();
  }

  /** No key reaches the item underneath. The arrows scroll. */
  onKey(event) {
    if (event.repeat || !["ENTER", "ESCAPE", "I"].includes(event.key.toUpperCase())) return;
    event.preventDefault();
    this.toggle();
  }
}
