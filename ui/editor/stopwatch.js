// How long the annotator has worked on the open item.

// A longer pause between two actions is a break, and counts as this long.
const LONGEST_PAUSE_MS = 120_000;

class Stopwatch {
  constructor(spent = 0) {
    this.spent = spent;
    this.lastAction = performance.now();
  }

  /** Add the time since the last action, if the page was in view for it. Gives the milliseconds so far. */
  lap(wasVisible = true) {
    const now = performance.now();
    if (wasVisible) this.spent += Math.min(now - this.lastAction, LONGEST_PAUSE_MS);
    this.lastAction = now;
    return this.spent;
  }
}
