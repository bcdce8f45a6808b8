// Joined after pyvis's copy of vis-network, which has then set the global `vis`.

export default function () {
  window.dispatchEvent(new Event("wordpath-vis-loaded"));
}
