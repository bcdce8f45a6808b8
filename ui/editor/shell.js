// The shell around an editor: the queue, Back, drafts, and saving through the outbox.
//
// An editor's script is joined after this one, and ends with
//
//   export default editorComponent({
//     name: "Pick a sentence",
//     keys: [[["↑", "↓"], "choose"]],                                     // listed on screen
//     outcomes: [{ outcome: "none", label: "None is good", key: "N" }],   // optional
//     create: (host, shell) => new Picker(host, shell),                   // once a mount
//   });
//
// The object that `create` returns draws inside `host`, and has
//
//   show(view, answer)  Draw an item. `view` is what `prepare` gave in core/annotation/tasks. `answer`
//                       is a draft or an earlier answer, or null for the starting point.
//   answer()            The answer as JSON, for `read_answer` in core/annotation/tasks and for `show`.
//   text()              The answer as a sentence, to show if it cannot be stored.
//   shown()             What the annotator was shown, as JSON, for `read_shown`. The shell adds the suggestion.
//   onKey(event)        True if it used the key. Enter, S, B, F, C, I, U and the outcomes' keys are taken.
//   objection()         Optional: why the answer cannot be saved as it is, or null.
//   destroy()           Optional.
//
// It calls `shell.changed()` after each edit, which keeps the draft, and may call `shell.save()`
// and `shell.hint(text)`.
// Keys that `onKey` leaves alone do nothing. The keyboard focus rests on the shell's root.
// An editor may use dom.js and the classes of shell.css.

const TICK_MS = 200;
const TRAIL_MARGIN = 10;

class Shell {
  constructor(parent, definition, data) {
    this.definition = definition;
    this.outbox = new Outbox(data.scope);
    this.drafts = new Shelf(data.scope, "draft");
    this.pauses = new Shelf(data.scope, "pause");
    this.queue = new LocalQueue(this.outbox);
    // The fingerprint of the item that the annotator is at, and its task once that is on screen.
    this.place = null;
    this.task = null;
    this.revising = false;
    this.connection = new Connection();
    this.stopwatch = new Stopwatch();
    this.frame = new Frame(parent, definition, {
      save: (outcome) => this.save(outcome),
      back: () => this.step(1),
      forward: () => this.step(-1),
      revisitSkipped: () => this.revisitSkipped(),
      changed: () => this.changed(),
      proceed: () => this.proceed(),
      revert: () => this.revert(),
      retryRefused: () => this.onRefused(() => this.outbox.retryRefused()),
      discardRefused: () => this.onRefused(() => this.outbox.discardRefused()),
    });
    this.suggestions = new Suggestions(this.queue, this.frame);
    this.editor = definition.create(this.frame.host, this);
    this.frame.root.addEventListener("keydown", (event) => this.onKey(event));
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    document.addEventListener("visibilitychange", () => this.stopwatch.lap(document.hidden), { signal });
    this.glance = new Glance(this.frame.root);
    for (const type of ["keydown", "pointermove"]) {
      this.frame.root.addEventListener(type, () => this.connection.touch());
    }
    this.timer = setInterval(() => this.tick(), TICK_MS);
    this.frame.focus();
  }

  destroy() {
    clearInterval(this.timer);
    this.listeners.abort();
    delete document.body.dataset.editorScope;
    this.editor.destroy?.();
    this.frame.root.remove();
  }

  /** All that the server has said so far. */
  get data() {
    return this.queue.server;
  }

  get queueName() {
    return `${this.data.kind}/${this.data.collection}`;
  }

  receive(data, sendMessage) {
    this.connection.hear(sendMessage);
    const first = !this.data.ready;
    this.queue.update(data, this.place);
    for (const task of data.tasks ?? []) this.adoptDraft(task);
    if (first || (this.sought && data.ready && data.reply !== null)) this.resume(first);
    // Labelled meanwhile in another tab, or handed on before any work went into it.
    const labelled = this.queue.trail().some(({ item }) => item === this.place);
    const begun = this.task && this.drafts.get(this.place);
    const gone = !begun && !this.data.queue.includes(this.place);
    if (!this.revising && (labelled || gone)) this.place = null;
    this.render();
    if (this.connection.isLatest(data.reply) && !data.trouble && this.needsServer()) this.send();
    else if (this.suggestions.outdated().length) this.askForSuggestions(0);
  }

  /** Release 0.1 kept a draft under its item's row, which the server names if it can vouch for it. */
  adoptDraft({ key, row }) {
    const draft = row && this.drafts.get(row);
    if (!draft) return;
    if (!this.drafts.get(key)) this.drafts.put(key, draft);
    this.drafts.remove(row);
  }

  /** Go to the item that was being edited when the page closed. */
  resume(first) {
    const trail = this.queue.trail();
    // The server's first answer lists few labels, and a revision may lie further back.
    const depths = this.drafts.all().filter(({ queue }) => queue === this.queueName).map(({ depth }) => depth);
    this.sought = first ? Math.max(0, ...depths.filter((depth) => depth >= trail.length)) : 0;
    if (!first && this.edited) return;
    const earlier = trail.find(({ item, id }) => this.drafts.get(item)?.revises === id);
    const begun = this.queue.upcoming().find((key) => this.drafts.get(key));
    this.revising = Boolean(earlier);
    this.place = earlier?.item ?? begun ?? null;
  }

  /** How many steps back the annotator is, less one. */
  depth(trail) {
    return this.revising ? trail.findIndex(({ item }) => item === this.place) : -1;
  }

  /** The items whose tasks have not arrived, the most urgent first. */
  missing() {
    const trail = this.queue.trail();
    const [next, ...later] = this.queue.upcoming();
    const keys = new Set([this.place, next, trail[this.depth(trail) + 1]?.item, ...later]);
    return [...keys].filter((key) => key != null && !this.queue.tasks.has(key));
  }

  needsServer() {
    return Boolean(this.data.trouble || this.sought || this.outbox.waiting().length || this.missing().length);
  }

  askForSuggestions(pause) {
    if (this.suggestions.due(this.connection, pause)) this.send(this.suggestions.outdated());
  }

  send(outdated = []) {
    this.connection.send({
      scope: this.data.scope,
      labels: this.outbox.waiting(),
      held: [...this.queue.tasks.keys()].filter((key) => !outdated.includes(key)),
      wanted: this.missing(),
      history: (this.sought || this.depth(this.queue.trail())) + TRAIL_MARGIN,
    });
  }

  tick() {
    // For waiting.js, which speaks for every outbox but this one.
    document.body.dataset.editorScope = this.data.scope;
    this.frame.recoverFocus();
    showDelivery(this);
    if (!this.needsServer()) this.askForSuggestions(TICK_MS / 2);
    if (!this.connection.mayResend()) return;
    const waitingForOthers = !this.data.queue.length && this.data.heldByOthers;
    if (this.connection.renewalDue(waitingForOthers) || this.needsServer()) this.send();
  }

  /** With completion codes, the editor stops after each batch until the annotator goes on. */
  paused() {
    const { codes, batchSize } = this.data;
    if (!codes || this.revising || !this.queue.upcoming().length) return false;
    const labelled = this.queue.labelled();
    const passed = this.passed ?? this.pauses.get(this.queueName) ?? 0;
    return labelled % batchSize === 0 && labelled > passed;
  }

  proceed() {
    if (this.glance.tooSoon()) return;
    this.passed = this.queue.labelled();
    this.pauses.put(this.queueName, this.passed);
    this.moveTo(null);
  }

  render() {
    const trail = this.queue.trail();
    const upcoming = this.queue.upcoming();
    const depth = this.depth(trail);
    this.revising = depth >= 0;
    this.place = this.paused() ? null : (this.place ?? upcoming[0] ?? null);
    const task = this.queue.tasks.get(this.place) ?? null;
    showState(this, task);
    if (task?.key !== this.task?.key) this.open(task, trail[depth]);
    else if (task && !this.revising && !this.edited && this.suggestions.replaces(this.task, task)) this.renew(task);
    showStanding(this, task, depth + 1 < trail.length);
    showDelivery(this);
  }

  /** Opening it again makes a key that was already on its way save nothing unseen. */
  renew(task) {
    const { stopwatch } = this;
    this.open(task, null);
    this.stopwatch = stopwatch;
  }

  open(task, earlier) {
    this.task = task;
    this.earlier = task ? earlier : null;
    this.hint("");
    this.glance.begin();
    if (!task) return this.frame.flag.show(null);
    const kept = this.drafts.get(task.key);
    const draft = kept?.revises === (earlier?.id ?? null) ? kept : null;
    this.frame.flag.show(draft ?? earlier);
    this.stopwatch = new Stopwatch(draft?.spent);
    this.edited = Boolean(draft);
    this.suggestions.touched = false;
    // What the annotator started from, though a reload may bring a later model's task.
    this.suggested = draft?.suggestion === undefined ? (task.view?.suggestion ?? null) : draft.suggestion;
    if (task.trouble) return;
    // A label that gives no answer still drops sources, and in the outbox only `shown` has them.
    const dropped = earlier?.shown?.dropped;
    this.editor.show(task.view, earlier?.answer ?? (dropped?.length ? { dropped } : null));
    this.unchanged = JSON.stringify(this.editor.answer());
    if (draft?.answer) this.editor.show(task.view, draft.answer);
  }

  /** Whether a revision's answer is no longer the earlier label's. */
  answerChanged() {
    if (!this.earlier || !this.edited || this.task.trouble) return false;
    return JSON.stringify(this.editor.answer()) !== this.unchanged;
  }

  flagChanged() {
    return Boolean(this.earlier) && this.frame.flag.differsFrom(this.earlier);
  }

  /** Show the earlier label again. */
  revert() {
    if (!this.earlier) return;
    this.drafts.remove(this.place);
    this.moveTo(this.place);
  }

  /** Says why something cannot be done, until the next edit. */
  hint(text) {
    this.frame.say(this.frame.hint, text);
  }

  changed() {
    const spent = this.stopwatch.lap();
    const answer = this.task.trouble ? null : this.editor.answer();
    const place = { revises: this.earlier?.id ?? null, queue: this.queueName, depth: this.depth(this.queue.trail()) };
    this.drafts.put(this.task.key, { answer, ...this.frame.flag.value(), ...place, spent, suggestion: this.suggested });
    this.edited = true;
    this.glance.end();
    this.hint("");
    showDelivery(this);
  }

  save(outcome = "answer") {
    const { task, earlier } = this;
    if (!task || (task.trouble && outcome !== "skip")) return;
    if (this.glance.tooSoon()) return this.hint("This item has only just appeared, so nothing was saved for it.");
    // A skip never replaces a judgement, and has no room for a changed answer.
    if (outcome === "skip" && earlier && (earlier.outcome !== "skip" || this.answerChanged())) return this.leaveFor(null);
    const objection = outcome === "answer" && this.editor.objection?.();
    if (objection) return this.hint(objection);
    this.outbox.add({
      item: task.key,
      name: task.id,
      kind: this.data.kind,
      collection: this.data.collection,
      revises: earlier?.id ?? null,
      outcome,
      answer: outcome === "answer" ? this.editor.answer() : null,
      text: outcome === "answer" ? this.editor.text() : "",
      shown: task.trouble ? null : { ...this.editor.shown(), suggestion: this.suggested },
      ...this.frame.flag.value(),
      seconds: Math.round(this.stopwatch.lap()) / 1000,
    });
    this.drafts.remove(task.key);
    this.moveTo(null);
  }

  /** Move along the trail: 1 is back, -1 is forward. */
  step(direction) {
    const trail = this.queue.trail();
    const depth = this.depth(trail) + direction;
    if (depth < -1 || depth >= trail.length) return;
    this.leaveFor(trail[depth]?.item ?? null);
  }

  /** The skip made longest ago, so that skipping it again brings up another. */
  revisitSkipped() {
    const skip = this.queue.openSkips().at(-1);
    if (skip && this.place === null) this.leaveFor(skip.item);
  }

  /** A changed revision is left only by saving it or by dropping the change. */
  leaveFor(key) {
    if (this.answerChanged() || this.flagChanged()) {
      return this.hint("You changed this label. Save it (Enter) or drop the change (U) first.");
    }
    if (this.earlier) this.drafts.remove(this.place);
    this.moveTo(key);
  }

  /** Go to an item labelled earlier or, with null, to the next in the queue. */
  moveTo(key) {
    this.place = key;
    this.revising = key !== null;
    if (this.frame.instructions.open) this.frame.instructions.toggle();
    this.open(null);
    this.render();
    this.frame.focus();
    if (this.needsServer()) this.send();
  }

  onRefused(act) {
    act();
    this.render();
    if (this.needsServer()) this.send();
  }

  onKey(event) {
    // Streamlit has keys of its own: "c" offers to clear the caches, and "r" reruns.
    event.stopPropagation();
    if (event.isComposing || event.target.matches("input, textarea, select")) return;
    if (this.frame.instructions.open) return this.frame.instructions.onKey(event);
    const presses = event.key === "Enter" || event.key === " ";
    if (presses && !event.repeat && event.target.matches("button, a, summary")) return;
    const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
    const action = plain && this.actionFor(event.key.toUpperCase());
    if (action && !event.repeat) action();
    const used = !action && this.task?.view && this.editor.onKey(event);
    if (used) this.suggestions.touched = true;
    if (action || used) event.preventDefault();
  }

  actionFor(key) {
    if (key === "I") return () => this.frame.instructions.toggle();
    if (key === "C") return () => this.frame.flag.edit();
    if (key === "U") return () => this.revert();
    if (key === "ENTER" && this.paused()) return () => this.proceed();
    const extra = this.definition.outcomes?.find((outcome) => outcome.key === key);
    const outcome = extra?.outcome ?? { ENTER: "answer", S: "skip" }[key];
    if (outcome) return () => this.save(outcome);
    if (key === "V" && this.place === null) return () => this.revisitSkipped();
    const direction = { B: 1, F: -1 }[key];
    return direction ? () => this.step(direction) : null;
  }
}

function editorComponent(definition) {
  return mountedOnce(
    ({ parentElement, data }) => new Shell(parentElement, definition, data),
    (shell, { data, setTriggerValue }) => shell.receive(data, (message) => setTriggerValue("message", message)),
  );
}
