// The labels that wait in this browser, wherever no editor is in view to say so (see ui/waiting.py).

const LOOK_MS = 500;

class WaitingNotice {
  constructor(workspace) {
    this.shelf = new Shelf(workspace);
    // It stands outside the app and its style sheets, to be above Streamlit's connection dialog.
    this.root = element("div", { class: "wp-waiting", role: "status", hidden: "" });
    this.root.style.cssText = `position: fixed; z-index: 2147483647; bottom: 1rem; left: 50%; translate: -50%;
      width: max-content; max-width: 90vw; padding: 0.5rem 1rem; border: 1px solid #cf9420; border-radius: 0.4rem;
      background: #fdf3dc; color: #3d2c05; font: 0.95rem "Source Sans", sans-serif; white-space: pre-wrap;
      pointer-events: none`;
    document.body.append(this.root);
    this.timer = setInterval(() => this.render(), LOOK_MS);
  }

  render() {
    const covered = document.querySelector('[role="dialog"]');
    const { editorScope } = document.body.dataset;
    const names = new Set(this.shelf.ids().map((id) => id.split("/")[0]));
    const lines = [...names].sort().flatMap((name) => {
      const scope = `${this.shelf.scope}/${name}`;
      const open = scope === editorScope;
      return open && !covered ? [] : waitingInWords(new Outbox(scope), decodeURIComponent(name), open);
    });
    setText(this.root, lines.join("\n"));
    this.root.hidden = !lines.length;
  }

  destroy() {
    clearInterval(this.timer);
    this.root.remove();
  }
}

function waitingInWords(outbox, name, editorIsOpen) {
  const [waiting, refused] = [outbox.waiting(), outbox.unstored()];
  const lines = [];
  if (waiting.length && Date.now() - waiting[0].order > LATE_MS) {
    const where = outbox.durable ? "in this browser" : "in this tab, so keep it open";
    const next = editorIsOpen ? "Sending goes on when the server is back." : `To send, open an editor as ${name}.`;
    lines.push(`${counted(waiting.length, "label")} waiting ${where}. ${next}`);
  }
  if (refused.length && !editorIsOpen) {
    lines.push(`${counted(refused.length, "label")} could not be stored. To see why, open an editor as ${name}.`);
  }
  return lines;
}

export default mountedOnce(({ data }) => new WaitingNotice(data.workspace), () => {});
