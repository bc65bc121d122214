// Only the cards that have been scrolled to are in the document, so their number does not matter.
const batch = 100, openRows = 12;
const byId = id => document.getElementById(id);
const number = n => n.toLocaleString("en");
const data = JSON.parse(byId("data").textContent);
const figuresOf = card => [card.p, ...card.w?.p ?? []].filter(Boolean);

// An image is in the page once, and is then known by its number.
const urls = [];
for (const figure of data.cards.flatMap(figuresOf)) {
  figure.i = figure.i.map(image => typeof image === "number" ? urls[image] : image && urls[urls.push(image) - 1]);
}
data.cards.sort((a, b) => a.g - b.g);

// The state is kept after the # of the address, so that it can be linked to and outlives a reload.
const state = { q: "", change: "", kind: "", at: "" };
const kinds = data.groups.map(([volume, kind]) => `${volume}/${kind}`);
let matches = [], first = 0, end = 0, highlight = null;

function link(changes) {
  const pairs = Object.entries({ ...state, ...changes }).filter(([, value]) => value);
  return "#" + new URLSearchParams(pairs).toString().replaceAll("%2F", "/");
}

function setState(changes) {
  Object.assign(state, { at: "" }, changes);
  try {
    history.replaceState(null, "", link());
  } catch {
    // Browsers refuse this in some frames, and when it is done too often.
  }
  update();
}

function readState() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const key in state) state[key] = given.get(key) ?? "";
  update();
}

function swatch(color) {
  const node = element("span", "swatch");
  node.style.background = color;
  return node;
}

// marked returns text with the search's matches marked, and a swatch before each colour.
function marked(text) {
  return text.split(/(rgb\(\d+, \d+, \d+\))/).flatMap((part, i) => {
    const nodes = (highlight ? part.split(highlight) : [part]).map((piece, j) => j % 2 ? element("mark", "", piece) : piece);
    return i % 2 ? [swatch(part), ...nodes] : nodes;
  });
}

const signs = { "+": "added", "-": "removed", "~": "modified" };

function tableRow([key, before, after, lineSign]) {
  const sign = lineSign ?? (!before ? "+" : !after ? "-" : "~");
  const show = text => [/colou?r/.test(key) && /^0x[\da-f]{1,6}$/.test(text) && swatch("#" + text.slice(2).padStart(6, "0")), ...marked(text)];
  const value = lineSign ? marked(after) : [
    before && element("del", "", ...show(before)), before && after && element("span", "arrow", " \u2192 "), after && element("ins", "", ...show(after))];
  const mark = Object.assign(element("td", "sign", sign.replace("-", "\u2212")), { title: signs[sign] ?? "" });
  return element("tr", `${signs[sign] ?? ""} ${lineSign ? "line" : ""}`, mark, element("th", "", ...marked(key)), element("td", "", ...value));
}

// A long table starts with its first rows, and the first that the search matches.
function table(rows) {
  let found = 0;
  const open = rows.filter((row, i) => i < openRows || rows.length < openRows + 4 || highlight && row.join(" ").search(highlight) >= 0 && found++ < openRows);
  const node = element("table", "", ...open.map(tableRow));
  const more = open.length < rows.length && button("all", `Show all ${number(rows.length)} rows`, () => {
    node.replaceChildren(...rows.map(tableRow));
    more.remove();
  });
  return element("div", "rows", node, more);
}

function users({ n, p = [], s = [] }) {
  return element("section", "users", element("h3", "", `Used by ${number(n)} ${n === 1 ? "asset" : "assets"}`),
    element("div", "gallery", ...p.map(figure => viewer(figure, [element("b", "", ...marked(figure.t)), " ", figure.c]))),
    ...s.map(sentence => element("p", "cut", ...marked(sentence))));
}

function article(card) {
  const title = element("a", "", element("span", "", ...marked(card.s)), " ", card.n && element("span", "name", ...marked(card.n)));
  title.href = link({ at: card.a });
  title.onclick = event => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    state.at = card.a;
    history.pushState(null, "", link());
    document.querySelector(".linked")?.classList.remove("linked");
    node.classList.add("linked");
  };
  const node = element("article", `${card.v} ${card.a === state.at ? "linked" : ""}`,
    element("h2", "", element("span", "verdict", card.v), title, card.t && element("span", "tally", card.t),
      element("span", "where", ...marked(card.e ? `${card.a} \u00b7 ${card.e}` : card.a))),
    card.r && table(card.r), card.c && element("p", "cut", card.c), card.p && viewer(card.p, [card.p.c]), card.w && users(card.w));
  return node;
}

function show(from, to) {
  byId("cards").prepend(...matches.slice(from, first).map(article));
  byId("cards").append(...matches.slice(end, to).map(article));
  [first, end] = [from, Math.min(to, matches.length)];
  byId("earlier").hidden = first === 0;
  byId("more").hidden = end === matches.length;
  byId("status").textContent = data.cards.length === 0 ? "No changes." : matches.length === 0 ? "Nothing matches." :
    `Showing ${number(end - first)} of ${number(matches.length)}`;
}

// A number matches only a whole number, and so not the digits of a CRC.
function pattern(word) {
  const text = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return /^\d+$/.test(word) ? `(?<![\\da-f])${text}(?![\\da-f])` : text;
}

const titleOf = card => `${card.s} ${card.n ?? ""}`;
const textOf = card => card.text ??= [titleOf(card), card.a, card.e, ...(card.r ?? []).flat(), ...figuresOf(card).map(f => f.t), ...card.w?.s ?? []].join(" ");

// search puts first the cards that are called just that, and then those whose titles have the most words.
function search() {
  // An asset can be given as on the command line: obj/4151.
  const query = state.q.trim().toLowerCase().replace(/\b([a-z_]+)\/(?=\w)/, "$1 "), words = query.split(/\s+/).filter(Boolean);
  highlight = words.length > 0 ? new RegExp(`(${words.map(pattern).join("|")})`, "i") : null;
  if (!highlight) return data.cards;
  const tests = words.map(word => new RegExp(pattern(word), "i"));
  const found = data.cards.filter(card => tests.every(test => test.test(textOf(card))));
  for (const card of found) {
    const exact = [card.s, card.s.split(" ").at(-1), card.n, card.a].some(text => text?.toLowerCase() === query);
    card.rank = (exact ? 1000 : 0) + 2 * tests.filter(test => test.test(titleOf(card))).length + (exact && card.n ? 1 : 0);
  }
  return found.sort((a, b) => b.rank - a.rank);
}

// Radio buttons take one Tab for a whole group.
function choice(parent, key, value, className, ...label) {
  const count = element("span", "count"), input = Object.assign(element("input"), { type: "radio", name: key, onchange: () => setState({ [key]: value }) });
  const node = element("label", className, input, ...label, count);
  byId(parent).append(node);
  return { key, value, node, input, count };
}

const changesOf = card => card.u ? ["", card.v, "unread"] : ["", card.v];
const choices = [
  ...["", "added", "removed", "modified", "metadata", "unread"].filter(change => !change || data.cards.some(card => card.v === change || card.u && change === "unread"))
    .map(change => choice("verdicts", "change", change, change, { "": "all", unread: "not read" }[change] ?? change)),
  choice("groups", "kind", "", "", element("span", "volume"), "all kinds"),
  ...data.groups.map(([volume, kind], i) => choice("groups", "kind", kinds[i], "", element("span", "volume", String(volume)), kind)),
];

// A choice counts what the search and the other filter leave.
function update() {
  const counts = { change: new Map(), kind: new Map() }, count = (key, value) => counts[key].set(value, (counts[key].get(value) ?? 0) + 1);
  matches = search().filter(card => {
    const changeFits = changesOf(card).includes(state.change), kindFits = !state.kind || state.kind === kinds[card.g];
    if (kindFits) for (const change of changesOf(card)) count("change", change);
    if (changeFits) for (const kind of ["", kinds[card.g]]) count("kind", kind);
    return changeFits && kindFits;
  });
  for (const { key, value, node, input, count } of choices) {
    count.textContent = number(counts[key].get(value) ?? 0);
    input.checked = state[key] === value;
    node.classList.toggle("empty", !counts[key].has(value));
  }
  byId("kinds").replaceChildren(...["", ...kinds].map((kind, i) =>
    new Option(`${kind ? data.groups[i - 1][1] : "all kinds"} (${number(counts.kind.get(kind) ?? 0)})`, kind, false, kind === state.kind)));
  if (byId("search").value !== state.q) byId("search").value = state.q;
  byId("clear").hidden = !state.q && !state.change && !state.kind;

  // The list starts at a linked card, so that pictures above it cannot push it out of sight as they load.
  first = end = Math.max(0, matches.findIndex(card => card.a === state.at));
  byId("cards").replaceChildren();
  show(first, first + batch);
  scrollTo(0, 0);
}

// step moves the focus to the title of the next card, or of the one before.
function step(by) {
  const cards = [...byId("cards").children], from = cards.indexOf(document.activeElement.closest("article"));
  const card = cards[from < 0 ? 0 : from + by];
  card?.querySelector("a").focus({ preventScroll: true });
  card?.scrollIntoView();
}

byId("sources").textContent = `${data.old} \u2192 ${data.new}`;
byId("notes").append(...(data.notes ?? []).map(note => element("li", "", `${note}.`)));
if (data.faults) {
  const more = data.faultCount - data.faults.length, lines = more ? [...data.faults, `and ${number(more)} more`] : data.faults;
  const list = element("details", "", element("summary", "", `${number(data.faultCount)} new ${data.faultCount === 1 ? "fault" : "faults"}`),
    ...lines.map(line => element("p", "", line)));
  byId("notes").before(Object.assign(list, { id: "faults", open: data.faultCount <= 5 }));
}
byId("search").oninput = () => setState({ q: byId("search").value });
byId("kinds").onchange = () => setState({ kind: byId("kinds").value });
byId("clear").onclick = () => {
  setState({ q: "", change: "", kind: "" });
  byId("search").focus();
};
byId("earlier").onclick = () => show(Math.max(0, first - batch), end);
byId("more").onclick = () => show(first, end + batch);
new IntersectionObserver(entries => entries.some(entry => entry.isIntersecting) && byId("more").click(), { rootMargin: "800px" }).observe(byId("more"));
addEventListener("hashchange", readState);
addEventListener("keydown", event => {
  const action = { "/": () => byId("search").focus(), j: () => step(1), k: () => step(-1) }[event.key];
  if (event.key === "Escape") {
    byId("clear").click();
  } else if (action && !event.target.matches("#search, select") && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
});
readState();
