// Fetches what requests.js asks for, apart from the editor's own traffic.

const WANTED = "wordpath-picking-wanted";
let relay = null;

export default function ({ parentElement, data, setTriggerValue }) {
  window.removeEventListener(WANTED, relay);
  relay = ({ detail }) => parentElement.isConnected && setTriggerValue("wanted", detail);
  window.addEventListener(WANTED, relay);
  if (data) window.dispatchEvent(new CustomEvent("wordpath-picking-reply", { detail: data }));
}
