// Keeping suggestions up with the model that learns from the annotator's labels.

class Suggestions {
  constructor(queue, frame) {
    this.queue = queue;
    this.touched = false;
    this.line = element("span", { class: "accepted" });
    frame.keys.append(this.line);
    // A drag or a moved cursor is the start of an edit, though it has left no draft yet.
    frame.host.addEventListener("pointerdown", () => (this.touched = true), { capture: true });
  }

  /** The next few items whose tasks hold an earlier model's suggestion. The others wait their turn. */
  outdated() {
    const { server, tasks } = this.queue;
    return (server.near ?? []).filter((key) => tasks.has(key) && tasks.get(key).edition !== server.edition);
  }

  /** Whether to ask the server for newer ones. That never goes along with a save, which it would slow. */
  due(connection, pause) {
    const { server, outbox } = this.queue;
    if (!server.learning && !this.outdated().length) return false;
    return !outbox.waiting().length && !server.trouble && connection.quietFor(pause);
  }

  /** Whether the task on screen should give way to a newer one for its item. */
  replaces(shown, latest) {
    const answerOf = (task) => JSON.stringify(task.view?.suggestion?.answer);
    return !this.touched && shown !== latest && answerOf(shown) !== answerOf(latest);
  }

  render() {
    const { edition, accepted } = this.queue.server;
    const [unchanged, judged] = accepted ?? [0, 0];
    const score = `Accepted unchanged: ${unchanged} of the last ${counted(judged, "suggestion")}`;
    setText(this.line, judged ? score : "Suggestions learn from your labels");
    this.line.hidden = !edition;
  }
}
