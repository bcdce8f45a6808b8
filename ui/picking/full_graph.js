// Fetches an item's full graph for picker.js, apart from the editor's own traffic.

const WANTED = "wordpath-full-graph-wanted";
let relay = null;

export default function ({ parentElement, data, setTriggerValue }) {
  window.removeEventListener(WANTED, relay);
  relay = ({ detail }) => parentElement.isConnected && setTriggerValue("wanted", detail);
  window.addEventListener(WANTED, relay);
  if (data) window.dispatchEvent(new CustomEvent("wordpath-full-graph", { detail: data }));
}
