// Whether the annotator can have seen the open item. A key that bounces, or is pressed twice, must not label it.

const GLANCE_MS = 350;

class Glance {
  constructor(root) {
    this.root = root;
    // By the event's own time, since a busy browser handles it later.
    for (const type of ["keydown", "click"]) {
      root.addEventListener(type, (event) => (this.pressed = event.timeStamp), { capture: true });
    }
  }

  begin() {
    this.waitFrom(performance.now());
  }

  /** An edit shows that it was seen. */
  end() {
    this.waitFrom(-Infinity);
  }

  /** A press that is too soon starts the wait again, so that a run of them labels nothing more. */
  tooSoon() {
    const soon = this.pressed - this.since < GLANCE_MS;
    if (soon) this.waitFrom(Math.max(this.since, this.pressed));
    return soon;
  }

  waitFrom(time) {
    this.since = time;
    this.root.dataset.seenAt = time + GLANCE_MS;
  }
}
