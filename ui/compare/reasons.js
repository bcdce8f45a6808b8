// Why a word or an edge is cheap or dear, system by system (see reasons.py). Joined after paint.js.

const SOURCES_SHOWN = 6;

const figures = (number) => String(+number.toPrecision(3)).replace("-", "−");
const signed = (number) => (number > 0 ? "+" : "") + figures(number);
const percent = (share) => `${Math.round(100 * share)}%`;
const remark = (...children) => element("p", { class: "remark" }, ...children);
const verdict = (figure, words) => element("p", {}, element("b", {}, figure), ` ${words}`);

/** The share of the other edges that cost more, ties counting half. Unlike costs, it compares across systems. */
function cheapness({ costs }, key) {
  const all = Object.values(costs);
  const dearer = all.reduce((sum, cost) => sum + (cost > costs[key]) + (cost === costs[key]) / 2, -0.5);
  return all.length > 1 ? dearer / (all.length - 1) : 0.5;
}

function costVerdict(system, key) {
  const share = cheapness(system, key);
  const rank = share >= 0.5 ? `cheaper than ${percent(share)}` : `dearer than ${percent(1 - share)}`;
  const scale = element("span", { class: "scale", style: `--at: ${percent(1 - share)}` });
  return [verdict(`Cost ${figures(system.costs[key])}`, `${rank} of edges`), element("p", { class: "ends" }, "cheap", scale, "dear")];
}

function table(rows) {
  return element("table", {}, ...rows.map(([name, figure, attributes = {}]) =>
    element("tr", attributes, element("td", {}, name), element("td", {}, figure))));
}

/** `helpful` is the sign of the terms that speak for the word or edge. */
function termsTable(terms, helpful) {
  const largest = Math.max(...terms.map(([, amount]) => Math.abs(amount)));
  return table(terms.map(([name, amount, weight, value]) => [name, signed(amount), {
    class: amount * helpful > 0 ? "for" : "against",
    style: `--size: ${percent(Math.abs(amount) / largest)}`,
    title: weight === undefined ? "" : `weight ${figures(weight)} × value ${figures(value)}`,
  }]));
}

function countsTable(words, [from, to], [first, second], last) {
  return table([[`count of “${words[from]}”`, `${first}`], [`count of “${words[to]}”`, `${second}`], last]);
}

const stepsOf = (sentence) => sentence?.nodes.slice(1).map((to, at) => [sentence.nodes[at], to]) ?? [];
const takes = (sentence, [from, to]) => stepsOf(sentence).some((step) => step[0] === from && step[1] === to);

/** By the kind of system. `edge` is [from, to], and `node` is the word in question. */
const REASONS = {
  filippova(system, { scene, edge, key }) {
    const [first, second, , closeness] = system.details[key];
    return [
      ...costVerdict(system, key),
      countsTable(scene.words, edge, [first, second], ["closeness: Σ 1 / distance", figures(closeness)]),
      remark(`(${first} + ${second}) / ${figures(closeness)} / (${first} × ${second}). Only counts matter, whatever the words are.`),
    ];
  },

  frequency(system, { scene, edge, key }) {
    const [first, second, together] = system.details[key];
    const counts = countsTable(scene.words, edge, [first, second], ["count of the pair", `${together}`]);
    return [...costVerdict(system, key), counts, remark(`(${first} + ${second}) / ${together}`)];
  },

  learned(system, { key }) {
    if (!system.details[key]) return [remark("This model's own graph has no such edge.")];
    return [...costVerdict(system, key), termsTable(system.details[key], -1), remark("Weight × value, with learned weights. Minus is cheap.")];
  },

  reranker(system, { scene, node }) {
    if (!system.details[node]) return [remark("It weighs only words.")];
    const chance = verdict(percent(system.chances[node]), `chance that a label has “${scene.words[node]}”`);
    return [chance, termsTable(system.details[node], 1), remark("Log odds: plus is likelier.")];
  },

  crf(system, { scene, node, sentence }) {
    const place = (number) => scene.sources[number].findIndex((token) => token[2] === node);
    const number = [sentence?.source ?? 0, ...scene.sources.keys()].find((one) => place(one) >= 0);
    if (number === undefined) return [remark("It weighs only words.")];
    const chances = system.details[number];
    const tokens = scene.sources[number].map(([text, , at], index) =>
      element("span", { class: at === node ? "asked" : "", style: `--size: ${percent(0.4 * chances[index])}` },
        text, element("small", {}, percent(chances[index]))));
    return [
      verdict(percent(chances[place(number)]), `chance of keeping “${scene.words[node]}” in sentence ${number + 1}`),
      element("p", { class: "chances", dir: "auto" }, ...tokens),
    ];
  },

  none: () => [remark("It only counts words.")],
};

/** A personal layer weighs whole sentences, so what is said of a word or an edge is its starter's. */
function layerReasons({ layer }) {
  if (!layer) return [];
  const why = layer.terms.length
    ? [remark(`Your labels put its own sentence ahead of the starter's “${layer.starter}”:`), termsTable(layer.terms, 1)]
    : [remark("With your labels it chooses the same sentence as its starter.")];
  return [...why, remark("Its starter's view of this step:")];
}

/** What the reranker, if it is shown, holds against the paths. */
function faultsOf({ systems }, sentences) {
  if (!systems.some(({ kind }) => kind === "reranker")) return [];
  const found = [...new Set(sentences.flatMap((one) => one?.faults ?? []))].map((fault) => {
    const whose = systems.filter((_, index) => sentences[index]?.faults.includes(fault));
    return `${fault} (${whose.map(({ title }) => title).join(", ")})`;
  });
  return [remark(`Faults that the reranker finds in these paths: ${found.join("; ") || "none"}.`)];
}

/** The sentences that have these nodes in a row, with them marked. */
function sourcesOf(sources, nodes) {
  const found = sources.flatMap((tokens, number) => {
    const held = [[, , START], ...tokens.filter((token) => token.length > 2), [, , END]];
    const runs = held.map((_, at) => held.slice(at, at + nodes.length));
    const marked = new Set(runs.filter((run) => nodes.every((node, at) => run[at]?.[2] === node)).flat());
    if (!marked.size) return [];
    const pieces = tokens.flatMap((token) => [marked.has(token) ? element("mark", {}, token[0]) : token[0], token[1] ? " " : ""]);
    return [element("li", { value: number + 1, dir: "auto" }, ...pieces)];
  });
  const list = element("ol", found.length > SOURCES_SHOWN ? { class: "long", tabindex: 0 } : {}, ...found);
  return [remark(`From ${found.length} of ${counted(sources.length, "sentence")}`), list];
}

/**
 * The edge that learned costs rank furthest from the baseline's rank. Where the paths part, it is
 * one that explains why: taken by one side only, and ranked cheaper by that side.
 */
function mostDisputed({ systems }, sentences) {
  const learned = systems.filter(({ kind }) => kind === "learned");
  const theirs = sentences.filter((_, index) => systems[index].kind === "learned");
  const edges = sentences.flatMap(stepsOf).filter((edge) => edgeKey(...edge) in systems[0].costs);
  const ranked = edges.map((edge) => {
    const key = edgeKey(...edge);
    const gap = learned.reduce((sum, one) => sum + (key in one.costs ? cheapness(one, key) - cheapness(systems[0], key) : 0), 0);
    const side = theirs.filter((one) => takes(one, edge)).length / theirs.length - takes(sentences[0], edge);
    return { edge, explains: gap * side > 0, size: Math.abs(gap) };
  });
  return ranked.sort((a, b) => b.explains - a.explains || b.size - a.size)[0]?.edge;
}
