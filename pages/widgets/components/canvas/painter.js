// Drawing a picture as SVG.

const LABEL_LINE = 20;
const CAPTION_LINE = 17.5;

function pathOf(curve) {
  return `M${curve[0]} C${curve.slice(1).join(" ")}`;
}

function rectOf({ x = 0, y = 0, w, h }, attributes) {
  return svg("rect", { x: x - w / 2, y: y - h / 2, width: w, height: h, ...attributes });
}

function linesOf(lines, className, top, lineHeight, x = 0) {
  return lines.map((line, n) => svg("text", { class: className, x, y: top + (n + 0.5) * lineHeight }, line));
}

function outlineOf({ look, w, h }) {
  const [right, bottom] = [w / 2, h / 2];
  const polygon = (...points) => [svg("polygon", { class: "outline", points: points.join(" ") })];
  const rounded = (rx, inset = 0) => rectOf({ w: w - inset, h: h - inset }, { class: inset ? "inner" : "outline", rx });
  switch (look.split(" ")[0]) {
    case "ask": {
      const corner = (dx, dy) => `a14,14 0 0 1 ${dx},${dy}`;
      const bubble = `M${-right},${14 - bottom} ${corner(14, -14)} H${right - 14} ${corner(14, 14)} V${bottom - 14}
        ${corner(-14, 14)} H${22 - right} l-24,9 l2,-18 Z`;
      return [svg("path", { class: "outline", d: bubble })];
    }
    case "call":
      return polygon([-right, 0], [12 - right, -bottom], [right - 12, -bottom], [right, 0], [right - 12, bottom], [12 - right, bottom]);
    case "return":
      return polygon([-right, 0], [16 - right, -bottom], [right, -bottom], [right, bottom], [16 - right, bottom]);
    case "end":
      return [rounded(Math.min(bottom, 28)), rounded(Math.min(bottom, 28) - 3.5, 7)];
    case "task":
      return [rounded(3), svg("path", { class: "inner", d: `M${8 - right},${-bottom} v${h} M${right - 8},${-bottom} v${h}` })];
    case "agent":
    case "card":
      return [rectOf({ x: 5, y: 5, w, h }, { class: "outline", rx: 8 }), rounded(8)];
    case "anywhere":
      return [rounded(bottom)];
    default:
      return [rounded(look === "step" ? 3 : 8)];
  }
}

function badgeSize(text) {
  return { w: [...text].reduce((sum, character) => sum + (character > "\u2e7f" ? 14 : 8), 16), h: 22 };
}

function sharedArea(one, other) {
  const shared = (at, size) => Math.max(Math.min((one[size] + other[size]) / 2 - Math.abs(one[at] - other[at]), one[size], other[size]), 0);
  return shared("x", "w") * shared("y", "h");
}

// Places each badge at its first candidate spot that covers nothing, or else the one that covers least.
class BadgePlacer {
  constructor(picture, words) {
    const start = picture.boxes.get(picture.start);
    this.taken = [...picture.boxes.values(), ...[...picture.links.values()].filter((link) => link.lines.length)];
    if (start) this.taken.push({ x: start.x + 26 - start.w / 2, y: start.y - start.h / 2 - 6, ...badgeSize(words.start) });
  }

  // The candidate spots and the result are relative to the centre of the badge's owner.
  place(owner, text, spots) {
    const others = this.taken.filter((each) => each !== owner);
    const rects = spots.map(([x, y]) => ({ x: owner.x + x, y: owner.y + y, ...badgeSize(text) }));
    const covered = rects.map((rect) => others.reduce((sum, other) => sum + sharedArea(rect, other), 0));
    const best = covered.indexOf(Math.min(...covered));
    this.taken.push(rects[best]);
    return spots[best];
  }
}

function boxBadge(box, text, placer) {
  const [x, y] = [box.w / 2 - 8, box.h / 2 + 6];
  return [text, ...placer.place(box, text, [[x, -y], [-x, -y], [x, y], [-x, y]])];
}

// On an arrow there is only room for the badge's sign.
function linkBadge(link, [sign], placer) {
  const [x, y] = link.lines.length ? [link.w / 2 + 12, link.h / 2 + 11] : [24, 22];
  const beside = [[x, 0], [-x, 0], [0, -y], [0, y]];
  const [dx, dy] = placer.place(link, sign, link.lines.length ? beside : [[0, 0], ...beside]);
  return [sign, link.x + dx, link.y + dy];
}

function badgeOf(className, text, x, y, attributes = {}) {
  const shape = rectOf({ x, y, ...badgeSize(text) }, { rx: 11 });
  return svg("g", { class: `badge ${className}`, ...attributes }, shape, svg("text", { x, y }, text));
}

function boxOf(box, isStart, mark, badge, words) {
  const gate = { "goal all": words.all, "goal any": words.any }[box.look];
  const opens = box.opens && box.look !== "stub";
  const top = -(box.lines.length * LABEL_LINE + box.caption.length * CAPTION_LINE + (gate || box.members || opens ? 10 : 0)) / 2;
  const [quoted, underLabel] = [box.quoted ?? 0, top + box.lines.length * LABEL_LINE];
  const ports = [[0, -1], [1, 0], [-1, 0], ...(gate ? [] : [[0, 1]])].map(([dx, dy]) =>
    svg("circle", { class: "port", "data-port": "", cx: (dx * box.w) / 2, cy: (dy * box.h) / 2, r: 7 }),
  );
  return svg(
    "g",
    { class: `box ${box.look} ${mark?.look ?? ""}`, "data-box": box.id, transform: `translate(${box.x} ${box.y})` },
    svg("title", {}, [box.label, box.said && `“${box.said}”`, box.about, mark?.note].filter(Boolean).join("\n")),
    rectOf({ w: box.w + 12, h: box.h + 12 }, { class: "halo", rx: 12 }),
    ...outlineOf(box),
    ...linesOf(box.lines, "label", top, LABEL_LINE),
    ...linesOf(box.caption.slice(0, quoted), "quotation", underLabel, CAPTION_LINE),
    ...linesOf(box.caption.slice(quoted), "caption", underLabel + quoted * CAPTION_LINE, CAPTION_LINE),
    !box.members && rectOf({ w: box.w + 6, h: box.h + 6 }, { class: "rim", "data-port": "" }),
    isStart && badgeOf("start", words.start, 26 - box.w / 2, -box.h / 2 - 6),
    badge && badgeOf("mark", ...badge),
    ...(box.members ? [badgeOf("fold", words.unfold, 0, box.h / 2 + 2, { "data-fold": box.id })] : ports),
    opens && badgeOf("fold", words.open, box.w / 2 - 26, box.h / 2 + 2, { "data-fold": box.id }),
    gate && badgeOf("gate", gate, 0, box.h / 2, { "data-switch": "" }),
  );
}

function linkOf(link, lit, mark, badge) {
  const className = `link ${link.look ?? ""} ${link.source === ANYWHERE ? "from-anywhere" : ""} ${lit ? "lit" : ""} ${mark?.look ?? ""}`;
  const d = pathOf(link.curve);
  const line = svg("g", { class: className, "data-link": link.id }, svg("path", { class: "reach", d }), svg("path", { class: "line", d }));
  const top = link.y - (link.lines.length * CAPTION_LINE) / 2;
  const words = link.lines.length ? [rectOf(link, { rx: 5 }), ...linesOf(link.lines, "", top, CAPTION_LINE, link.x)] : [];
  const note = mark?.note && svg("title", {}, mark.note);
  return [line, svg("g", { class: `${className} words`, "data-link": link.id }, note, ...words, badge && badgeOf("mark", ...badge))];
}

function titleOf(group) {
  const style = `--widest: ${(group.w - (group.folds_to ? 90 : 0)) / (0.6 * [...group.label].length)}px`;
  return svg("text", { class: "group-title", style, x: group.x - group.w / 2 + 10, y: group.y - group.h / 2 + 20 }, group.label);
}

// Under a sub-agent's name are its inputs and outputs, and beside it the button that folds it.
function edgeOf(group, foldable, words) {
  if (!group.folds_to) return [];
  const [left, top] = [group.x - group.w / 2, group.y - group.h / 2];
  const lines = linesOf(group.caption, "group-edge", top + 27, CAPTION_LINE, left + 10);
  if (!foldable(group.folds_to)) return lines;
  return [...lines, badgeOf("fold", words.fold, left + group.w - 40, top + 17, { "data-fold": group.folds_to })];
}

function arrowheads() {
  const size = { markerUnits: "userSpaceOnUse", markerWidth: 14, markerHeight: 14, viewBox: "0 0 10 10" };
  const head = (id) => svg("marker", { id, ...size, refX: 9, refY: 5, orient: "auto" }, svg("path", { d: "M0,1 L10,5 L0,9 Z" }));
  return svg("defs", {}, head("head"), head("strong-head"));
}

// Leaves the children that stay where they are, because the browser lays out again whatever is inserted.
function holdOnly(layer, elements) {
  const wanted = new Set(elements);
  for (const child of [...layer.children]) if (!wanted.has(child)) child.remove();
  let next = layer.firstChild;
  for (const element of elements) {
    if (element === next) next = next.nextSibling;
    else layer.insertBefore(element, next);
  }
}

class Painter {
  constructor(world) {
    this.layers = Object.fromEntries(["groups", "lines", "words", "boxes", "titles", "handles", "ghost"].map((name) => [name, svg("g")]));
    world.append(arrowheads(), ...Object.values(this.layers));
    // For each box and link on show, what it was drawn from.
    this.drawnFrom = new WeakMap();
  }

  // What is on show already, if it was drawn from the same facts.
  redrawn(shown, facts, draw) {
    const spelled = JSON.stringify(facts);
    const drawn = shown && this.drawnFrom.get(shown) === spelled ? shown : draw(...facts);
    this.drawnFrom.set(drawn, spelled);
    return drawn;
  }

  draw(picture, marks, lit, linkMarks, foldable, words) {
    const [marked, markedLinks] = [marks, linkMarks].map((each) => new Map(Object.entries(each)));
    const placer = new BadgePlacer(picture, words);
    const spelled = JSON.stringify(words);
    if (spelled !== this.words) Object.assign(this, { words: spelled, boxes: new Map(), links: new Map() });
    const drawnBox = (box, mark) => {
      const facts = [box, box.id === picture.start, mark, mark?.badge && boxBadge(box, mark.badge, placer)];
      return this.redrawn(this.boxes.get(box.id), facts, () => boxOf(...facts, words));
    };
    const drawnLink = (link, mark) =>
      this.redrawn(this.links.get(link.id), [link, lit.includes(link.id), mark, mark?.badge && linkBadge(link, mark.badge, placer)], linkOf);
    this.boxes = new Map([...picture.boxes].map(([id, box]) => [id, drawnBox(box, markOf(box, marked))]));
    this.links = new Map([...picture.links].map(([id, link]) => [id, drawnLink(link, markedLinks.get(id))]));
    this.showDropTarget();
    this.layers.groups.replaceChildren(...picture.groups.map((group) => rectOf(group, { class: group.folds_to ? "group agent" : "group", rx: 12 })));
    this.layers.titles.replaceChildren(...picture.groups.flatMap((group) => [titleOf(group), ...edgeOf(group, foldable, words)]));
    holdOnly(this.layers.lines, [...this.links.values()].map(([line]) => line));
    holdOnly(this.layers.words, [...this.links.values()].map(([, words]) => words));
    holdOnly(this.layers.boxes, [...this.boxes.values()]);
  }

  showSelection(picture, selection) {
    for (const [id, element] of this.boxes) element.classList.toggle("selected", selection.boxes.includes(id));
    for (const [id, parts] of this.links) parts.forEach((part) => part.classList.toggle("selected", selection.links.includes(id)));
    const only = !selection.boxes.length && selection.links.length === 1 && picture.links.get(selection.links[0]);
    const ends = only && !only.look ? Object.entries({ source: only.curve[0], target: only.curve.at(-1) }) : [];
    this.layers.handles.replaceChildren(
      ...ends.map(([end, [cx, cy]]) => svg("circle", { class: "handle", "data-link": only.id, "data-end": end, cx, cy, r: 8 })),
    );
  }

  // Only what is being dragged is touched, so that a large diagram keeps up.
  showDrag(picture, at) {
    const where = (id) => (at.has(id) ? { ...picture.boxes.get(id), ...at.get(id) } : picture.boxes.get(id));
    for (const [id, { x, y }] of at) {
      this.boxes.get(id)?.setAttribute("transform", `translate(${x} ${y})`);
      this.drawnFrom.delete(this.boxes.get(id));
    }
    for (const link of picture.links.values()) {
      if (!at.has(link.source) && !at.has(link.target)) continue;
      const source = where(link.source);
      const parts = linkOf(straight(link, source, link.target === link.source ? source : where(link.target)), false);
      this.links.get(link.id).forEach((part, n) => part.replaceWith(parts[n]));
      this.links.set(link.id, parts);
    }
  }

  showDropTarget(id) {
    for (const [other, element] of this.boxes) element.classList.toggle("drop-target", other === id);
  }

  showGhost({ from, to, area } = {}) {
    const line = from && svg("path", { class: "ghost-line", d: `M${edgeTowards(from, to)} L${edgeTowards(to, from)}` });
    this.layers.ghost.replaceChildren(...[line, area && rectOf(area, { class: "ghost-area" })].filter(Boolean));
  }
}
