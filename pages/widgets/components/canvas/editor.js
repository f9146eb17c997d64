// The editing commands. Each becomes a gesture for the server.

const NOTHING = { boxes: [], links: [] };

class Editor {
  constructor(canvas, outbox) {
    Object.assign(this, { canvas, outbox });
    this.field = new LabelField(canvas);
    this.clipboard = this.canvas.data.scene.name === "flow" ? new BoxClipboard(this) : null;
    this.selection = NOTHING;
  }

  get picture() {
    return this.canvas.picture;
  }

  get isTree() {
    return this.picture.name === "goals";
  }

  get onlyBox() {
    const { boxes, links } = this.selection;
    return boxes.length === 1 && !links.length ? this.picture.boxes.get(boxes[0]) : undefined;
  }

  get version() {
    return this.canvas.data.version;
  }

  // A slow gesture carries the version that it began on, so that it cannot overwrite a newer edit.
  act(gesture, selection) {
    const boxes = gesture.boxes && { boxes: [...new Set([...gesture.boxes, ...membersOf(this.picture, gesture.boxes)])] };
    this.outbox.add({ saw: this.version, task: this.picture.task, ...gesture, ...boxes });
    if (selection) this.select(selection);
    this.canvas.repaint();
  }

  select(selection) {
    const wanted = { ...NOTHING, ...selection };
    if (JSON.stringify(wanted) === JSON.stringify(this.selection)) return;
    this.selection = wanted;
    this.outbox.select({ ...wanted, boxes: membersOf(this.picture, wanted.boxes) });
    this.canvas.repaint();
  }

  toggle(kind, id) {
    const chosen = this.selection[kind];
    this.select({ ...this.selection, [kind]: chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id] });
  }

  // The box is only made once it has its label, so that a stray double-click leaves nothing behind.
  startBox(at, source) {
    const room = { ...at, w: 170, h: 44 };
    // A box that follows another is kept off the edge, where its own arrows could not be drawn.
    this.canvas.viewport.reveal(source ? { ...room, h: 110 } : room);
    this.field.open(at, "", this.canvas.words.box_prompt, (text, how) => {
      this.canvas.painter.showGhost();
      if (how === "Escape" || (how === "blur" && !text)) return;
      const label = text || this.canvas.words.new_box;
      const box = idFor(label, (id) => this.isTaken(id));
      const link = source && { source, link: linkId(this.picture, source, box, `a${randomId(5)}`) };
      this.act({ do: "add", box, label, at: { [box]: [at.x, at.y] }, ...link }, { boxes: [box] });
      if (how === "Tab") this.startNext();
    });
    if (source) this.canvas.painter.showGhost({ from: this.picture.boxes.get(source), to: room });
  }

  // An id belongs to the whole design, and a box of another view may still be on its way to the server.
  isTaken(id) {
    const named = (part) => part.id === id || part.members?.includes(id);
    return this.canvas.scenes.some((scene) => scene.boxes.some(named)) || this.outbox.gestures.some((gesture) => gesture.box === id);
  }

  startNext() {
    const box = this.onlyBox;
    if (box) this.startBox(spotUnder(this.picture, box), box.members || box.look === "card" ? undefined : box.id);
    else this.startBox(freeSpot(this.picture, this.canvas.viewport.middle));
  }

  relabel(kind, id) {
    const part = this.picture[kind === "box" ? "boxes" : "links"].get(id);
    if (!part || id === ANYWHERE || (kind === "link" && (this.isTree || part.look))) return;
    if (isProxy(part)) return this.canvas.open(part.opens);
    if (part.members) return this.canvas.toggleFold(id);
    const saw = this.version;
    this.field.open(part, part.label, kind === "link" ? this.canvas.words.link_prompt : "", (label, how) => {
      if (how === "Escape") return;
      if (label !== part.label && (label || kind === "link")) this.act({ do: "label", [kind]: id, label, saw });
      if (how === "Tab" && kind === "box") this.startNext();
    });
  }

  relabelSelection() {
    const { boxes, links } = this.selection;
    if (boxes.length + links.length === 1) this.relabel(boxes.length ? "box" : "link", boxes[0] ?? links[0]);
  }

  canJoin(source, target) {
    return target !== ANYWHERE && !(this.isTree && source === target);
  }

  connect(source, target) {
    if (!this.canJoin(source, target)) return;
    const link = linkId(this.picture, source, target, `a${randomId(5)}`);
    const chosen = this.isTree ? { boxes: [target] } : this.picture.boxes.get(source).look === "card" ? { boxes: [source] } : { links: [link] };
    this.act({ do: "connect", link, source, target }, chosen);
  }

  reconnect(link, source, target, saw) {
    const unchanged = source === link.source && target === link.target;
    if (!unchanged && !link.look && this.canJoin(source, target)) this.act({ do: "reconnect", link: link.id, source, target, saw });
  }

  move(places, saw = this.version) {
    const at = Object.fromEntries([...places].map(([id, { x, y }]) => [id, [x, y]]));
    if (places.size) this.act({ do: "move", at, saw });
  }

  get selectedBoxes() {
    return this.selection.boxes.map((id) => this.picture.boxes.get(id)).filter(Boolean);
  }

  shifted(dx, dy, boxes = this.selectedBoxes) {
    return new Map(boxes.map((box) => [box.id, { x: box.x + dx, y: box.y + dy }]));
  }

  remove() {
    const { boxes, links } = this.selection;
    if (boxes.length || links.length) this.act({ do: "delete", boxes: boxes.filter((id) => id !== ANYWHERE), links }, NOTHING);
  }
}
