// A copy of a text area's text in the tab's own storage (see kept_text.py).

class KeptText {
  constructor({ data, setTriggerValue }) {
    this.slot = `wordpath/text/${data.name}`;
    this.key = data.key;
    this.listeners = new AbortController();
    const onInput = ({ target }) => target.closest(`.st-key-${this.key}`) && this.keep(target.value);
    document.addEventListener("input", onInput, { signal: this.listeners.signal });
    const kept = this.stored((storage) => storage.getItem(this.slot));
    if (kept) setTriggerValue("kept", kept);
  }

  keep(text) {
    this.stored((storage) => {
      // First, so that a text too long for the storage leaves no older one behind.
      storage.removeItem(this.slot);
      if (text) storage.setItem(this.slot, text);
    });
  }

  /** Where the storage is full or off, the server's copy is the only one. */
  stored(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null;
    }
  }

  follow(key) {
    if (key !== this.key) this.keep("");
    this.key = key;
  }

  destroy() {
    this.listeners.abort();
  }
}

export default mountedOnce((call) => new KeptText(call), (kept, { data }) => kept.follow(data.key));
