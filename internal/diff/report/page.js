"use strict";
// Only the cards that have been scrolled to are in the document, so their number does not matter.
const batch = 100, openRows = 12;
const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
data.cards.sort((a, b) => a.g - b.g);
const number = n => n.toLocaleString("en");
const filter = { verdict: null, group: null };
let matches = [], shown = 0;

// Strings become text nodes, never markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function table(rows) {
  return element("table", "", ...rows.map(([key, before, after]) => element("tr", "",
    element("th", "", key),
    element("td", "", before && element("del", "", before), before && after && element("span", "arrow", " \u2192 "), after && element("ins", "", after)))));
}

// Both pictures get one zoom, so that a change of size shows.
function pictures(urls) {
  const box = element("div", "pictures"), images = [];
  const zoom = () => {
    const longest = Math.max(...images.map(([image]) => Math.max(image.naturalWidth, image.naturalHeight * 2)));
    const scale = Math.min(8, Math.max(1, Math.floor(256 / longest)));
    for (const [image, caption, word] of images.filter(([image]) => image.naturalWidth)) {
      image.width = image.naturalWidth * scale;
      caption.textContent = `${word}, ${image.naturalWidth} \u00d7 ${image.naturalHeight}`;
    }
  };
  ["before", "after"].forEach((word, i) => {
    if (!urls[i]) return;
    const image = Object.assign(new Image(), { alt: word, onload: zoom, src: urls[i] }), caption = element("figcaption", "", word);
    images.push([image, caption, word]);
    box.append(element("figure", "", image, caption));
  });
  return box;
}

function article(card) {
  const rows = card.r || [], rest = rows.slice(openRows);
  const fold = rest.length > 0 && element("details", "", element("summary", "", `${number(rest.length)} more`));
  if (fold) fold.addEventListener("toggle", () => fold.append(table(rest)), { once: true });
  return element("article", card.v,
    element("h2", "", element("span", "verdict", card.v), element("span", "", card.s), card.n && element("span", "name", card.n),
      element("span", "where", card.e ? `${card.a} \u00b7 ${card.e}` : card.a)),
    card.p && pictures(card.p), rows.length > 0 && table(rows.slice(0, openRows)), fold, card.c && element("p", "cut", card.c));
}

function showMore() {
  const next = matches.slice(shown, shown + batch);
  byId("cards").append(...next.map(article));
  shown += next.length;
  byId("more").hidden = shown === matches.length;
  byId("status").textContent = data.cards.length === 0 ? "No changes." : matches.length === 0 ? "Nothing matches." :
    `Showing ${number(shown)} of ${number(matches.length)}`;
}

function toggle(parent, key, value, className, ...label) {
  const count = element("span", "count"), button = element("button", className, ...label, count);
  button.onclick = () => {
    filter[key] = filter[key] === value ? null : value;
    update();
  };
  byId(parent).append(button);
  return { key, value, button, count };
}

const toggles = [
  ...["added", "removed", "modified", "metadata"].map(verdict => toggle("verdicts", "verdict", verdict, verdict, verdict)),
  ...data.groups.map(([volume, kind], i) => toggle("groups", "group", i, "", element("span", "volume", String(volume)), kind)),
];

const textOf = card => card.text ??= `${card.a} ${card.s} ${card.n ?? ""} ${card.e ?? ""} ${(card.r ?? []).join(" ")}`.toLowerCase();

// A button counts what the search and the other filter leave.
function update() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const counts = { verdict: {}, group: {} };
  matches = data.cards.filter(card => {
    if (!words.every(word => textOf(card).includes(word))) return false;
    const verdictFits = (filter.verdict ?? card.v) === card.v, groupFits = (filter.group ?? card.g) === card.g;
    if (groupFits) counts.verdict[card.v] = (counts.verdict[card.v] ?? 0) + 1;
    if (verdictFits) counts.group[card.g] = (counts.group[card.g] ?? 0) + 1;
    return verdictFits && groupFits;
  });
  for (const { key, value, button, count } of toggles) {
    count.textContent = number(counts[key][value] ?? 0);
    button.setAttribute("aria-pressed", filter[key] === value);
  }
  shown = 0;
  byId("cards").replaceChildren();
  showMore();
  scrollTo(0, 0);
}

byId("sources").textContent = `${data.old} \u2192 ${data.new}`;
byId("note").textContent = data.note;
byId("search").oninput = update;
byId("more").onclick = showMore;
new IntersectionObserver(entries => entries.some(entry => entry.isIntersecting) && showMore(), { rootMargin: "800px" }).observe(byId("more"));
addEventListener("keydown", event => {
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  }
});
update();
