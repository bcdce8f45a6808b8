// When an editor speaks to the server. Streamlit may drop any message, so they are sent again.

const RESEND_MS = 2500;
// Any message renews the holds on the annotator's items, so an open editor sends one now and then.
const RENEW_MS = 45_000;
const ASK_AGAIN_MS = 5000;
// An editor that nobody has touched for this long lets its holds expire.
const ABANDONED_MS = 30 * 60_000;

class Connection {
  constructor() {
    this.sent = { id: null, at: 0 };
    this.heard = this.touched = Date.now();
  }

  touch() {
    this.touched = Date.now();
  }

  /** Each of the server's answers comes with the function for the next message. */
  hear(sendMessage) {
    this.sendMessage = sendMessage;
    this.heard = Date.now();
  }

  /** False if a later message than the one with this id is under way. */
  isLatest(id) {
    return id === null || id === this.sent.id;
  }

  send(message) {
    this.sent = { id: `${Date.now()}-${Math.random()}`, at: Date.now() };
    this.sendMessage({ id: this.sent.id, ...message });
  }

  /** Whether the last message has been answered, and was sent this long ago. */
  quietFor(ms) {
    return (this.heard >= this.sent.at && Date.now() - this.sent.at >= ms) || this.mayResend();
  }

  mayResend() {
    return Date.now() - this.sent.at >= RESEND_MS;
  }

  /** Sooner for an annotator who is waiting for items that others hold. */
  renewalDue(waitingForOthers) {
    const now = Date.now();
    return now - this.heard > (waitingForOthers ? ASK_AGAIN_MS : RENEW_MS) && now - this.touched < ABANDONED_MS;
  }
}
