// A view's word graph, read off its sources: a path here is a list of [sentence, index].

const hasLetters = (text) => /[\p{L}\p{N}]/u.test(text);

class SourceGraph {
  constructor(view) {
    this.view = view;
    // For each node and each node after it, the places of the second.
    this.steps = new Map();
    view.sources.forEach(({ nodes }, number) => {
      if (!nodes.length) return;
      [START, ...nodes].forEach((from, index) => {
        const to = nodes[index] ?? END;
        if (!this.steps.has(from)) this.steps.set(from, new Map());
        const after = this.steps.get(from);
        if (!after.has(to)) after.set(to, []);
        after.get(to).push([number, index]);
      });
    });
    for (const [from, to] of view.trims) {
      const places = view.sources.flatMap(({ nodes }, number) => (nodes.includes(to) ? [[number, nodes.indexOf(to)]] : []));
      // Sources may have been dropped since.
      if (places.length || to === END) this.steps.get(from)?.set(to, Object.assign(places, { trim: true }));
    }
  }

  nodesOf(path) {
    return path.map(([number, index]) => this.view.sources[number].nodes[index]);
  }

  /** The nodes after one, the commonest first. */
  after(node) {
    const uses = (places) => (places.trim ? 0 : places.length);
    return [...(this.steps.get(node) ?? [])].sort((a, b) => uses(b[1]) - uses(a[1])).map(([to]) => to);
  }

  /** The nodes that may follow these: unused, and with a way on to End that repeats no node. */
  next(nodes) {
    const used = new Set(nodes);
    const before = new Map();
    for (const [from, after] of this.steps) {
      for (const to of after.keys()) (before.get(to) ?? before.set(to, []).get(to)).push(from);
    }
    const open = new Set([END]);
    for (const node of open) for (const from of before.get(node) ?? []) if (!used.has(from)) open.add(from);
    return this.after(nodes.at(-1) ?? START).filter((node) => open.has(node));
  }

  /** The fewest legal steps from these nodes to `goal`, among those that `may(from, to)`. */
  route(nodes, goal, may = () => true) {
    const ways = new Map([[nodes.at(-1) ?? START, []]]);
    for (const [from, way] of ways) {
      if (from === goal) return goal === END || this.next([...nodes, ...way]).length ? way : null;
      for (const to of this.after(from)) {
        if (!ways.has(to) && !nodes.includes(to) && may(from, to)) ways.set(to, [...way, to]);
      }
    }
    return null;
  }

  /** A path with more nodes, for as long as they are steps. It stays in one sentence if it can. */
  extended(path, nodes) {
    const longer = [...path];
    for (const node of nodes) {
      const places = this.steps.get(this.nodesOf(longer).at(-1) ?? START)?.get(node);
      if (!places || node === END) break;
      longer.push(places.find(([number]) => number === longer.at(-1)?.[0]) ?? places[0]);
    }
    return longer;
  }

  ends(nodes) {
    return Boolean(this.steps.get(nodes.at(-1))?.has(END));
  }

  write(nodes) {
    const { words, attachments } = this.view;
    const apart = (at) =>
      at > 0 && !["right", "both"].includes(attachments[nodes[at - 1]]) && !["left", "both"].includes(attachments[nodes[at]]);
    return nodes.map((node, at) => (apart(at) ? " " : "") + words[node]).join("");
  }
}

/** Stands in for the server's view without some sources: the candidates that do without them. */
function viewWithout(view, dropped) {
  const sources = view.sources.map((source, number) => (dropped.includes(number) ? { ...source, nodes: [] } : source));
  const graph = new SourceGraph({ ...view, sources });
  const candidates = view.candidates
    .map((candidate) => ({ ...candidate, path: graph.extended([], candidate.nodes) }))
    .filter(({ path, nodes }) => path.length === nodes.length && graph.ends(nodes));
  if (!candidates.length) {
    const number = sources.findIndex(({ nodes, pieces }) => nodes.length && pieces.some(hasLetters));
    candidates.push({ ...sources[number], path: sources[number].nodes.map((_, index) => [number, index]) });
  }
  return { ...view, sources, candidates, full: null, suggestion: null, interim: true, notes: ["Updating the list…"] };
}

/** The same words, taken from the sentences that remain, as far as those have them. */
function pathWithout(view, dropped, path) {
  return new SourceGraph(viewWithout(view, dropped)).extended([], new SourceGraph(view).nodesOf(path));
}
