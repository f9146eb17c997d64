// An optimistic preview of the unacknowledged gestures, shown until the server's geometry arrives.

const ANYWHERE = "*anywhere*";
const ROW_GAP = 72;
const COLUMN_STEP = 110;

// A task's card or a stub, which is drawn for something that lies in another view.
function isProxy(box) {
  return ["card", "stub"].includes(box.look);
}

function edgeTowards(box, point) {
  const [dx, dy] = [point.x - box.x, point.y - box.y];
  const share = 0.5 / Math.max(Math.abs(dx) / (box.w || 1), Math.abs(dy) / (box.h || 1), 0.5);
  return [box.x + dx * share, box.y + dy * share];
}

function straight(link, source, target) {
  const [from, to] = [edgeTowards(source, target), edgeTowards(target, source)];
  const right = source.x + source.w / 2;
  const loop = [[right, source.y - 8], [right + 56, source.y - 30], [right + 56, source.y + 30], [right, source.y + 8]];
  const middle = source === target ? { x: right + 50, y: source.y } : { x: (from[0] + to[0]) / 2, y: (from[1] + to[1]) / 2 };
  return { ...link, ...middle, curve: source === target ? loop : [from, from, from, to] };
}

function roughWords(label) {
  const shown = label.length > 24 ? `${label.slice(0, 23)}…` : label;
  return { label, lines: label ? [shown] : [], w: shown.length * 9 + 10, h: 22 };
}

function roughBox(id, label, [x, y], look) {
  const words = roughWords(label);
  return { id, x, y, look, caption: [], ...words, w: Math.max(words.w + 26, 130), h: 52 };
}

function linkId(scene, source, target, proposed) {
  return scene.name === "goals" ? `[${JSON.stringify(source)}, ${JSON.stringify(target)}]` : proposed;
}

function sketch(scene, gestures) {
  const boxes = new Map(scene.boxes.map((box) => [box.id, box]));
  const links = new Map(scene.links.map((link) => [link.id, link]));
  const moved = new Set();
  const join = (id, source, target) => {
    if (scene.name === "goals") for (const link of links.values()) if (link.target === target) links.delete(link.id);
    links.set(id, { ...roughWords(""), ...links.get(id), id, source, target, curve: null });
  };
  for (const gesture of gestures) {
    const { box, link, source, target, label } = gesture;
    if (gesture.do === "add") {
      boxes.set(box, roughBox(box, label, gesture.at[box], scene.name === "goals" ? "goal undefined" : "step"));
      if (source) join(link, source, box);
    } else if (gesture.do === "connect" || gesture.do === "reconnect") {
      join(link, source, target);
    } else if (gesture.do === "label" && links.has(link)) {
      links.set(link, { ...links.get(link), ...roughWords(label) });
    } else if (gesture.do === "label" && boxes.has(box)) {
      boxes.set(box, { ...boxes.get(box), label, lines: roughWords(label).lines });
    } else if (gesture.do === "delete") {
      gesture.boxes.forEach((id) => boxes.delete(id));
      gesture.links.forEach((id) => links.delete(id));
    } else if (gesture.do === "move") {
      for (const [id, [x, y]] of Object.entries(gesture.at)) {
        if (boxes.has(id)) boxes.set(id, { ...boxes.get(id), x, y });
        moved.add(id);
      }
    }
  }
  const drawn = [...links.values()]
    .filter((link) => boxes.has(link.source) && boxes.has(link.target))
    .map((link) =>
      link.curve && !moved.has(link.source) && !moved.has(link.target)
        ? link
        : straight(link, boxes.get(link.source), boxes.get(link.target)),
    );
  return { ...scene, boxes, links: new Map(drawn.map((link) => [link.id, link])) };
}

function overlaps(one, other, margin = 0) {
  return (
    Math.abs(one.x - other.x) < (one.w + other.w) / 2 + margin && Math.abs(one.y - other.y) < (one.h + other.h) / 2 + margin
  );
}

// The nearest spot at the wanted height with room for a box of ordinary size.
function freeSpot(picture, preferred) {
  for (let step = 0; ; step++) {
    const x = preferred.x + Math.ceil(step / 2) * COLUMN_STEP * (step % 2 ? 1 : -1);
    const room = { x, y: preferred.y, w: 200, h: 70 };
    if (![...picture.boxes.values()].some((box) => overlaps(box, room, 12))) return { x, y: preferred.y };
  }
}

function spotUnder(picture, box) {
  return freeSpot(picture, { x: box.x, y: box.y + box.h / 2 + ROW_GAP + 30 });
}

// An id that reads like the label, for those who later open the file.
function idFor(label, isTaken) {
  const stem = (label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["box"]).join("_");
  const short = [...stem].slice(0, 32).join("").replace(/_$/, "");
  let id = short;
  for (let number = 2; isTaken(id) || id === "here"; number++) id = `${short}_${number}`;
  return id;
}
