// The component behind `show_graph`.

const BAR_HEIGHT = 38;
const FULL_HEIGHT = 480;

class NamedPaths {
  constructor(parent) {
    this.host = element("div", { tabindex: "-1", style: "outline: none" });
    parent.append(this.host);
    this.view = new WordGraphView(this.host, { onFull: () => this.resize() });
    this.host.addEventListener("keydown", (event) => {
      if (event.key.toUpperCase() === "G" && !event.ctrlKey && !event.metaKey) this.view.toggleFull();
    });
  }

  /** A rerun that changes nothing leaves the reader's zoom alone. */
  show(json) {
    if (json === this.json) return;
    this.json = json;
    this.scene = JSON.parse(json);
    this.resize();
    this.view.show({ ...this.scene, named: true });
  }

  resize() {
    const { width, height } = this.scene.figure;
    const scale = Math.max(1, Math.min(LARGEST, this.host.clientWidth / width));
    const needed = Math.max(height * scale, 60) + BAR_HEIGHT;
    this.host.style.height = `${this.view.full ? FULL_HEIGHT : Math.min(FULL_HEIGHT, needed)}px`;
  }
}

const mounted = new WeakMap();

export default function ({ parentElement, data }) {
  if (!mounted.has(parentElement)) mounted.set(parentElement, new NamedPaths(parentElement));
  const graph = mounted.get(parentElement);
  graph.show(data.scene);
  // Streamlit also runs the clean-up of a call that a newer one overtook.
  return () =>
    setTimeout(() => !parentElement.isConnected && mounted.delete(parentElement) && graph.view.destroy());
}
