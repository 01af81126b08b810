// A passage's page: pans and zooms the graph, and opens a sentence or an edge beside it.

const page = document.querySelector(".passage");
const figure = page.querySelector("figure.graph");

/** Elements are named n12 for a sentence, and e12-7 for an edge. */
function open(element, { remember = true } = {}) {
  for (const other of page.querySelectorAll(".chosen")) other.classList.remove("chosen");
  element.classList.add("chosen");
  if (remember) history.replaceState(null, "", `#${element.id}`);
  const url = `${page.dataset.sentences}${element.id.slice(1).replace("-", "/to/")}/?${page.dataset.query}`;
  htmx.trigger("#panel", "htmx:abort");
  htmx.ajax("GET", url, { source: "#panel", target: "#panel", swap: "innerHTML scroll:top" });
}

const openable = (target) => target.closest(".line button, .node:not(.outer), .edge:not(.outer)");
const named = (id) => (/^(n\d+|e\d+-\d+)$/.test(id) ? document.getElementById(id) : null);

class Viewport {
  static READABLE = 1.25; // screen pixels to a point
  static MARGIN = 0.7; // the share of the frame that an element may fill
  static OVERVIEW = 0.55; // a graph that fits at this scale opens as a whole

  constructor(svg) {
    this.svg = svg;
    const { width, height } = svg.viewBox.baseVal;
    this.size = { width, height };
    this.fit();
    new ResizeObserver(() => this.show()).observe(svg);
  }

  get frame() {
    return this.svg.getBoundingClientRect();
  }

  get fitting() {
    return Math.min(this.frame.width / this.size.width, this.frame.height / this.size.height, 1.5);
  }

  fit() {
    Object.assign(this, { x: this.size.width / 2, y: this.size.height / 2, scale: this.fitting });
    this.show();
  }

  /** `x` and `y` are the point of the drawing in the middle of the frame. */
  show() {
    const [width, height] = [this.frame.width / this.scale, this.frame.height / this.scale];
    this.x = Math.min(Math.max(this.x, 0), this.size.width);
    this.y = Math.min(Math.max(this.y, 0), this.size.height);
    this.svg.setAttribute("viewBox", [this.x - width / 2, this.y - height / 2, width, height].join(" "));
  }

  pan(right, down) {
    this.x += right / this.scale;
    this.y += down / this.scale;
    this.show();
  }

  fromMiddle(x, y) {
    const { left, top, width, height } = this.frame;
    return [x - left - width / 2, y - top - height / 2];
  }

  zoom(factor, [right, down] = [0, 0]) {
    const before = this.scale;
    this.scale = Math.min(Math.max(before * factor, this.fitting / 2), 5);
    this.pan(right * (this.scale / before - 1), down * (this.scale / before - 1));
  }

  /** Bring an element into sight, at a size that can be read. */
  reveal(element) {
    if (this.scale < 0.8) this.zoom(Viewport.READABLE / this.scale);
    const [box, frame] = [element.getBoundingClientRect(), this.frame];
    if (box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom) return;
    const [right, down] = this.fromMiddle(box.left + box.width / 2, box.top + box.height / 2);
    this.pan(right, down + Math.max(0, frame.height / 3 - box.height / 2));
  }

  /** Put an element in the middle, whole and as large as is readable. */
  frameAround(element) {
    const [box, frame] = [element.getBoundingClientRect(), this.frame];
    this.pan(...this.fromMiddle(box.left + box.width / 2, box.top + box.height / 2));
    const room = Viewport.MARGIN * Math.min(frame.width / box.width, frame.height / box.height);
    this.zoom(Math.max(1, Math.min(room, 1 / this.scale)));
  }
}

function followPointer(svg, viewport) {
  let dragged = 0;
  svg.addEventListener("pointerdown", () => (dragged = 0));
  svg.addEventListener("pointermove", (event) => {
    if (event.buttons !== 1) return;
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    if (dragged > 4) svg.setPointerCapture(event.pointerId); // which also keeps the drag from ending as a click on a node
    viewport.pan(-event.movementX, -event.movementY);
  });
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) {
      viewport.zoom(Math.exp(-Math.max(-50, Math.min(event.deltaY, 50)) / 200), viewport.fromMiddle(event.clientX, event.clientY));
    } else viewport.pan(event.deltaX, event.deltaY);
  }, { passive: false });
}

/** One sentence at a time is in the tab order; arrow keys go from it to the others. */
function followKeys(canvas, nodes, viewport) {
  canvas.addEventListener("focusin", ({ target }) => {
    for (const node of nodes) node.tabIndex = node === target ? 0 : -1;
    if (target.matches(":focus-visible")) viewport.reveal(target);
  });
  canvas.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (step) nodes[nodes.indexOf(event.target) + step]?.focus({ preventScroll: true });
    else if (event.key === "Enter" || event.key === " ") open(event.target);
    else return;
    event.preventDefault();
  });
}

function followSearch(nodes, viewport) {
  const [field, count] = [figure.querySelector("input"), figure.querySelector("output")];
  let found = [];
  let at = 0;
  const show = () => {
    count.textContent = field.value ? `${found.length && at + 1} / ${found.length}` : "";
    if (found.length) viewport.reveal(found[at]);
  };
  field.addEventListener("input", () => {
    const words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
    found = nodes.filter((node) => words.length && words.every((word) => node.getAttribute("aria-label").toLowerCase().includes(word)));
    for (const node of nodes) node.classList.toggle("found", found.includes(node));
    at = 0;
    show();
  });
  field.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter" || !found.length) return;
    at = (at + found[at].classList.contains("chosen")) % found.length;
    show();
    open(found[at]);
  });
}

function setUpGraph(chosen) {
  const svg = figure.querySelector("svg");
  const viewport = new Viewport(svg);
  const nodes = [...svg.querySelectorAll(".node:not(.outer)")];
  nodes.sort((a, b) => Math.round((a.getBBox().y - b.getBBox().y) / 20) || a.getBBox().x - b.getBBox().x);
  followPointer(svg, viewport);
  followKeys(svg.parentElement, nodes, viewport);
  followSearch(nodes, viewport);
  for (const button of figure.querySelectorAll("[data-zoom]")) button.onclick = () => viewport.zoom(Number(button.dataset.zoom));
  figure.querySelector("[data-fits]").onclick = () => viewport.fit();

  const path = figure.dataset.path.split(",");
  path.forEach((id, place) => [`n${id}`, `e${id}-${path[place + 1]}`].forEach((name) => named(name)?.classList.add("taken")));
  const first = named(`n${path[0]}`) ?? named(page.dataset.first);
  first.tabIndex = 0;
  if (viewport.scale >= Viewport.OVERVIEW) return;
  const red = !chosen && !figure.dataset.path && named(figure.dataset.red);
  if (red) viewport.frameAround(red);
  else viewport.reveal(chosen ?? first);
}

page.addEventListener("click", ({ target }) => openable(target) && open(openable(target)));
const chosen = named(location.hash.slice(1));
if (figure) setUpGraph(chosen);
const atFirst = chosen ?? named(page.dataset.first);
if (atFirst) addEventListener("load", () => open(atFirst, { remember: false }));
