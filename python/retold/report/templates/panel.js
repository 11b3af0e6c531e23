// Builds a match's view. Text only ever goes in as text nodes.

const HUES = 6;
// The browser lays out a batch only when it comes near the screen.
const BATCH_ROWS = 25;
const hueOf = (match) => (match.source + 1) % HUES;
const lookOf = (match) => (match.excluded ? "excluded" : match.kind);

function nameOf(match) {
  if (match.excluded) return say.exclusions[match.excluded];
  return say.kinds[match.kind] + (match.cited ? ` · ${say.cited}` : "");
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function buildTag(match) {
  const properties = { className: `tag ${lookOf(match)}`, dir: document.dir };
  const tag = element("button", properties, element("b", {}, match.source + 1), ` ${nameOf(match)}`);
  tag.dataset.hue = hueOf(match);
  return tag;
}

/** Every second part is shared with the other side. */
function buildCell(parts) {
  if (!parts.some(Boolean)) return element("td", {}, element("small", {}, say.noCounterpart));
  const text = element("div", { dir: "auto" });
  parts.forEach((part, place) => text.append(place % 2 ? element("b", {}, part) : part));
  return element("td", {}, text);
}

/** After the first batch the rest follow one by one, so that a chapter-long match opens as quickly as any. */
function addRows(table, rows, from, atOnce) {
  const to = atOnce ? rows.length : from + BATCH_ROWS;
  table.append(element("tbody", {}, ...rows.slice(from, to).map((row) => element("tr", {}, ...row.map(buildCell)))));
  if (to < rows.length) setTimeout(() => table.isConnected && addRows(table, rows, to, false));
}

function buildMatch(match, atOnce = false) {
  const view = document.getElementById("match").content.firstElementChild.cloneNode(true);
  const part = (selector) => view.querySelector(selector);
  view.dataset.hue = hueOf(match);
  view.classList.toggle("excluded", !!match.excluded);
  part(".badge").textContent = match.source + 1;
  part("h3 bdi").textContent = sources[match.source].label;
  part(".origin").textContent = sources[match.source].origin;
  Object.assign(part("mark"), { className: match.kind, textContent: say.kinds[match.kind] });
  part(".words").textContent = match.words;
  part(".cited").hidden = !match.cited;
  Object.assign(part(".reason"), { hidden: !match.excluded, textContent: say.reasons[match.excluded] ?? "" });
  addRows(part("table"), match.rows, 0, atOnce);
  return view;
}

/** The matches that share a passage with this one, best first. A led match has no mark of its own to be chosen by. */
function listOthers(view, match, choose) {
  const others = matches.filter((other) => other !== match && other.start < match.end && match.start < other.end);
  view.querySelector(".others").hidden = !others.length;
  for (const other of others.sort((a, b) => a.rank - b.rank)) {
    const button = element(
      "button",
      { className: lookOf(other), onclick: () => choose(other) },
      element("b", { className: "badge" }, other.source + 1),
      element("bdi", {}, sources[other.source].label),
      element("small", {}, `${nameOf(other)} · ${other.words}`),
    );
    button.dataset.hue = hueOf(other);
    view.querySelector(".others ul").append(element("li", {}, button));
  }
}
