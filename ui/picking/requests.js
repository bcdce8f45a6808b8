// The editor's end of relay.js, which fetches what the server makes only on request.

class Requests {
  /** `wanted()` gives what is missing now, or null. `receive` is given each reply. */
  constructor(wanted, receive) {
    this.wanted = wanted;
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    window.addEventListener("wordpath-picking-reply", (event) => receive(event.detail), { signal });
  }

  send() {
    clearTimeout(this.retry);
    const detail = this.wanted();
    if (!detail) return;
    window.dispatchEvent(new CustomEvent("wordpath-picking-wanted", { detail }));
    // Streamlit drops a request that a save overtakes.
    this.retry = setTimeout(() => this.send(), RESEND_MS);
  }

  destroy() {
    clearTimeout(this.retry);
    this.listeners.abort();
  }
}
