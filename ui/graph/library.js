// Joined after pyvis's copy of vis-network, which has then set the global `vis`.

export default function ({ parentElement }) {
  const row = parentElement.host.closest('[data-testid="stElementContainer"]');
  if (row) row.style.display = "none";
  window.dispatchEvent(new Event("wordpath-vis-loaded"));
}
