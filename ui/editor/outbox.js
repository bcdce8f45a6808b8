// What the browser keeps for one annotator in one workspace: unsent labels, and drafts.

/** Records in localStorage, one key each, so that two tabs never overwrite each other's. */
class Shelf {
  constructor(scope, name) {
    this.prefix = `wordpath/${scope}/${name}/`;
  }

  /** False where the browser's storage is full or switched off. */
  put(id, record) {
    try {
      localStorage.setItem(this.prefix + id, JSON.stringify(record));
      return true;
    } catch {
      return false;
    }
  }

  get(id) {
    try {
      return JSON.parse(localStorage.getItem(this.prefix + id));
    } catch {
      return null;
    }
  }

  remove(id) {
    if (this.get(id) !== null) localStorage.removeItem(this.prefix + id);
  }

  all() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      return keys.map((key) => this.get(key.slice(this.prefix.length))).filter(Boolean);
    } catch {
      return [];
    }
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
    this.durable = true;
  }

  add(fields) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const order = Math.max(Date.now(), (this.waiting().at(-1)?.order ?? 0) + 1);
    const label = { ...fields, id, order };
    this.held.set(id, label);
    this.durable = this.shelf.put(id, label);
  }

  /** In the order made, from this tab and any other. */
  waiting() {
    for (const label of this.shelf.all()) this.held.set(label.id, label);
    return [...this.held.values()].sort((a, b) => a.order - b.order);
  }

  /** A refused label is kept aside with the reason, since sending it again would not help. */
  settle({ stored, refused }) {
    for (const [id, reason] of Object.entries(refused)) {
      if (this.held.has(id)) this.refused.put(id, { ...this.held.get(id), reason });
    }
    for (const id of [...stored, ...Object.keys(refused)]) {
      this.held.delete(id);
      this.shelf.remove(id);
    }
  }
}
