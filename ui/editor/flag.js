// Flagging the open item for the organiser, with a comment.

const LONGEST_COMMENT = 2000;

class Flag {
  /** `changed` is called after each edit, and `done` to take the keyboard focus back. */
  constructor(changed, done) {
    this.changed = changed;
    this.button = actionButton("Flag", "C", () => this.edit());
    this.comment = element("input", {
      type: "text",
      dir: "auto",
      maxlength: LONGEST_COMMENT,
      "aria-label": "Comment",
      placeholder: "What is wrong? Enter goes back to the item",
    });
    this.comment.addEventListener("input", changed);
    this.comment.addEventListener("keydown", (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      done();
    });
    const remove = actionButton("Remove flag", "", () => {
      this.show(null);
      changed();
      done();
    });
    this.root = element("div", { class: "notice flag", hidden: "" }, "⚑ Flagged", this.comment, remove);
  }

  /** From a label or a draft. */
  show(saved) {
    this.root.hidden = !saved?.flagged;
    this.comment.value = saved?.comment ?? "";
  }

  edit() {
    if (this.button.disabled) return;
    this.root.hidden = false;
    this.comment.focus();
    this.changed();
  }

  /** The fields of a label. */
  value() {
    return { flagged: !this.root.hidden, comment: this.comment.value.trim() };
  }

  differsFrom(label) {
    const { flagged, comment } = this.value();
    return flagged !== Boolean(label.flagged) || comment !== (label.comment ?? "");
  }
}
