// What the browser keeps for one annotator in one workspace: unsent labels, and drafts.

// A label that has waited this long is worth a word.
const LATE_MS = 1500;

/** Records in localStorage, one key each, so that two tabs never overwrite each other's. */
class Shelf {
  // What the browser's storage would not take. It is the window's, so outlasts a change of page.
  static spilled = (window.wordpathSpilled ??= new Map());

  constructor(scope, name) {
    this.scope = scope;
    this.prefix = name ? `wordpath/${scope}/${name}/` : `wordpath/${scope}/`;
  }

  put(id, record) {
    try {
      localStorage.setItem(this.prefix + id, JSON.stringify(record));
      Shelf.spilled.delete(this.prefix + id);
    } catch {
      Shelf.spilled.set(this.prefix + id, JSON.stringify(record));
      window.onbeforeunload = (event) => {
        if ([...Shelf.spilled.keys()].some((key) => key.includes("/outbox/"))) event.preventDefault();
      };
    }
  }

  get(id) {
    try {
      return JSON.parse(Shelf.spilled.get(this.prefix + id) ?? localStorage.getItem(this.prefix + id));
    } catch {
      return null;
    }
  }

  remove(id) {
    Shelf.spilled.delete(this.prefix + id);
    if (this.get(id) !== null) localStorage.removeItem(this.prefix + id);
  }

  ids() {
    const keys = [...Shelf.spilled.keys()];
    try {
      keys.push(...Object.keys(localStorage));
    } catch {
      // The storage is switched off.
    }
    return [...new Set(keys)].filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
  }

  all() {
    return this.ids().map((id) => this.get(id)).filter(Boolean);
  }

  /** False where the browser's storage is full or switched off. */
  get durable() {
    return ![...Shelf.spilled.keys()].some((key) => key.startsWith(this.prefix));
  }
}

/**
 * Labels wait here until the server says that it has stored them. Streamlit delivers only the
 * last of several quick messages, so every message carries all of them.
 */
class Outbox {
  constructor(scope) {
    this.shelf = new Shelf(scope, "outbox");
    this.refused = new Shelf(scope, "refused");
    // Also held in memory: another tab may empty the shelf before this one has its new queue.
    this.held = new Map();
  }

  get durable() {
    return this.shelf.durable;
  }

  add(fields) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const order = Math.max(Date.now(), (this.waiting().at(-1)?.order ?? 0) + 1);
    const label = { ...fields, id, order };
    this.held.set(id, label);
    this.shelf.put(id, label);
  }

  /** In the order made, from this tab and any other. */
  waiting() {
    for (const label of this.shelf.all()) this.held.set(label.id, label);
    return [...this.held.values()].sort((a, b) => a.order - b.order);
  }

  /** A refused label is kept aside with the reason, until the annotator sends it again or discards it. */
  settle({ stored, refused, set_aside: setAside }) {
    for (const [id, reason] of Object.entries({ ...refused, ...setAside })) {
      if (this.held.has(id)) this.refused.put(id, { ...this.held.get(id), reason, stored: id in setAside });
    }
    for (const id of [...stored, ...Object.keys(refused)]) {
      this.held.delete(id);
      this.shelf.remove(id);
    }
  }

  /** The refused labels that this browser alone has. The others are in the server's history. */
  unstored() {
    return this.refused.all().filter(({ stored }) => !stored);
  }

  /** Under new ids, since the server's last answer names the old ones as refused. */
  retryRefused() {
    for (const { reason, ...label } of this.unstored().sort((a, b) => a.order - b.order)) {
      this.add(label);
      this.refused.remove(label.id);
    }
  }

  discardRefused() {
    for (const id of this.refused.ids()) this.refused.remove(id);
  }
}
