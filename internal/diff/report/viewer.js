"use strict";
// Strings become text nodes, never markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function button(className, label, onclick, title) {
  return Object.assign(element("button", className, label), { onclick }, title && { title, ariaLabel: title });
}

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

const zooms = [0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
// So many would hide the pictures.
const manyMarks = 300;

// viewer shows a figure: before and after, which zoom and scroll together, and an overview of where they differ.
function viewer(figure, caption) {
  const [before, after, mask] = figure.i, marks = figure.m ?? [];
  const panes = [], images = [], level = element("span", "level"), row = element("div", "panes");
  let width = 1, height = 1, zoom = 1, mark = -1;

  function pane(word, className, ...urls) {
    const own = urls.filter(Boolean).map(src => Object.assign(new Image(), { alt: word, src, draggable: false }));
    const stage = element("div", "stage", ...own), frame = element("div", "frame", stage), label = element("figcaption", "", word);
    frame.tabIndex = -1;
    images.push(...own);
    row.append(element("figure", className, label, frame));
    return { word, image: own[0], stage, frame, label };
  }
  if (before) panes.push(pane(after ? "before" : "removed", "", before));
  if (after) panes.push(pane(before ? "after" : figure.s ? "before and after" : "added", "", after));
  const overview = mask && pane("changes", "overview", after, mask);

  // A small mark is grown, so that one pixel can be found at any zoom.
  function drawMarks(stage, scale) {
    const path = marks.map(([x, y, w, h]) => {
      const pad = Math.max(1, (9 - Math.min(w, h) * scale) / 2) / scale;
      return `M${x - pad} ${y - pad}h${w + 2 * pad}v${h + 2 * pad}h${-w - 2 * pad}z`;
    }).join("");
    stage.querySelector("svg")?.remove();
    if (path) stage.append(svg("svg", { viewBox: `0 0 ${width} ${height}` }, svg("path", { d: path }), svg("path", { d: path })));
  }

  function look(x, y) {
    for (const { frame } of panes) frame.scrollTo(x * zoom - frame.clientWidth / 2, y * zoom - frame.clientHeight / 2);
  }

  function setZoom(next) {
    const { frame } = panes[0], x = (frame.scrollLeft + frame.clientWidth / 2) / zoom, y = (frame.scrollTop + frame.clientHeight / 2) / zoom;
    zoom = next ?? zoom;
    level.textContent = `${zoom}\u00d7`;
    for (const { stage } of panes) {
      stage.style.width = `${width * zoom}px`;
      drawMarks(stage, zoom);
    }
    look(x, y);
  }

  function lookAt(index) {
    const [x, y, w, h] = marks[mark = index % marks.length];
    look(x + w / 2, y + h / 2);
  }

  function layOut() {
    width = Math.max(1, ...images.map(image => image.naturalWidth));
    height = Math.max(1, ...images.map(image => image.naturalHeight));
    for (const image of images) image.style.width = `${100 * image.naturalWidth / width}%`;
    for (const { word, image, label } of panes) label.textContent = `${word}, ${image.naturalWidth} \u00d7 ${image.naturalHeight}`;
    for (const { stage } of [...panes, overview].filter(Boolean)) stage.style.aspectRatio = `${width} / ${height}`;
    row.classList.toggle("wide", width > 110);
    const room = figure.s ? 64 : figure.t || innerWidth < 720 ? 108 : 160;
    setZoom(zooms.findLast(z => z <= Math.max(1, Math.min(8, room / Math.max(width, height)))));
    if (overview) {
      overview.stage.style.width = `${width * Math.min(zoom, 420 / height)}px`;
      drawMarks(overview.stage, (overview.stage.clientWidth || width) / width);
      overview.stage.onclick = event => {
        const box = overview.stage.getBoundingClientRect();
        look((event.clientX - box.left) * width / box.width, (event.clientY - box.top) * height / box.height);
      };
    }
    if (marks.length > 0) lookAt(0);
    row.classList.add("ready");
  }

  for (const { frame } of panes) {
    frame.onscroll = () => panes.forEach(other => other.frame !== frame && other.frame.scrollTo(frame.scrollLeft, frame.scrollTop));
  }
  const step = by => () => {
    setZoom(zooms[zooms.indexOf(zoom) + by]);
    if (mark >= 0 && by > 0 && !row.classList.contains("moved")) lookAt(mark);
  };
  for (const event of ["pointerdown", "wheel"]) row.addEventListener(event, () => row.classList.add("moved"), { passive: true });
  const toggle = button("toggle", "marks", () => toggle.ariaPressed = !row.classList.toggle("unmarked"), "Show the marks");
  toggle.ariaPressed = !row.classList.toggle("unmarked", marks.length > manyMarks);
  const controls = panes.length > 0 && element("span", "controls",
    marks.length > 1 && button("next", "next", () => lookAt(mark + 1), "Go to the next mark"), marks.length > 0 && toggle,
    button("out", "\u2212", step(-1), "Zoom out"), level, button("in", "+", step(1), "Zoom in"));
  if (panes.length > 0) Promise.all(images.map(image => new Promise(done => image.onload = image.onerror = done))).then(layOut);
  return element("div", "viewer", element("p", "bar", element("span", "caption", ...caption), controls), row);
}

