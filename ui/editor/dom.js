// Making and mounting elements. Text only enters the page as text nodes, so is never read as markup.

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Leaves equal text alone, or screen readers would announce it again. */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** A button that leaves the keyboard focus where it is, and acts once on a double-click unless it `repeats`. */
function actionButton(label, key, act, repeats = false) {
  const hint = key ? [element("kbd", { "aria-hidden": "true" }, key)] : [];
  const button = element("button", { type: "button" }, label, ...hint);
  if (key) button.setAttribute("aria-keyshortcuts", key);
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", (event) => (repeats || event.detail <= 1) && act());
  return button;
}

/** For Undo, Back and their like, where each of several quick clicks is a step. */
function stepButton(label, key, act) {
  return actionButton(label, key, act, true);
}

/** Why the guards would refuse a sentence, worded as in ui/text.py. */
function refusalMark(refusal) {
  return refusal ? [element("b", {}, "May mislead."), ` ${refusal}`] : [];
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A component's default export. `create` makes one object a mount, `update` gives it each of
 * Streamlit's calls, and its `destroy()` runs once the component has left the page.
 */
function mountedOnce(create, update) {
  const mounted = new WeakMap();
  return (call) => {
    const { parentElement } = call;
    if (!mounted.has(parentElement)) mounted.set(parentElement, create(call));
    const made = mounted.get(parentElement);
    update(made, call);
    // Streamlit also runs the clean-up of a call that a newer one overtook.
    return () =>
      setTimeout(() => {
        if (parentElement.isConnected || mounted.get(parentElement) !== made) return;
        mounted.delete(parentElement);
        made.destroy();
      });
  };
}
