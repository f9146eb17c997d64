// Keyboard control, so that all that can be drawn with a mouse can be drawn without one.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE = 10;
const PAN = 80;

// The nearest box in a direction. Sideways offset is penalised more than distance.
function nearestTowards(boxes, from, [dx, dy]) {
  const ahead = (box) => (box.x - from.x) * dx + (box.y - from.y) * dy;
  const cost = (box) => ahead(box) + 2 * Math.abs((box.x - from.x) * dy + (box.y - from.y) * dx);
  return boxes.filter((box) => ahead(box) > 1).sort((one, other) => cost(one) - cost(other))[0];
}

function after(parts, id, step) {
  const place = parts.findIndex((part) => part.id === id);
  return parts.at(place < 0 ? Math.min(step, 0) : (place + step) % parts.length);
}

class Keyboard {
  constructor(canvas) {
    const { frame, editor, viewport } = canvas;
    Object.assign(this, { canvas, editor, viewport });
    this.announcer = frame.appendChild(html("div", { class: "announcer", "aria-live": "polite" }));
    frame.addEventListener("keydown", (event) => {
      if (event.target === frame) this.onKey(event);
      // Streamlit has single-letter shortcuts of its own. Around a read-only canvas, other keys are the page's.
      if (editor || event.defaultPrevented || /^[a-z]$/i.test(event.key)) event.stopPropagation();
    });
    if (!editor) return;
    frame.addEventListener("focus", () => this.setArrived(frame.matches(":focus-visible") && !editor.onlyBox));
    for (const type of ["blur", "pointerdown"]) frame.addEventListener(type, () => this.leave());
  }

  get hint() {
    const { words } = this.canvas;
    return this.aim ? words.aiming : this.arrived && this.canvas.picture.boxes.size ? words.arrived : "";
  }

  setArrived(arrived) {
    this.arrived = arrived;
    this.canvas.repaint();
  }

  leave() {
    this.aimAt(null);
    this.setArrived(false);
  }

  onKey(event) {
    if (event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const withControl = event.ctrlKey || event.metaKey;
    const editing = () => (this.aim ? this.aimingKeys(event) : this.editingKeys(event));
    const commands = withControl ? this.editor && this.controlKeys(event) : { ...this.viewingKeys(event), ...(this.editor && editing()) };
    if (!commands?.[key]) return;
    event.preventDefault();
    commands[key]();
  }

  arrowKeys(command) {
    return Object.fromEntries(Object.entries(DIRECTIONS).map(([key, direction]) => [key, () => command(direction)]));
  }

  viewingKeys({ shiftKey }) {
    const { viewport } = this;
    return {
      "+": () => viewport.zoomBy(1.25),
      "=": () => viewport.zoomBy(1.25),
      "-": () => viewport.zoomBy(0.8),
      0: () => viewport.fit(this.canvas.extent),
      ...(shiftKey && this.arrowKeys(([dx, dy]) => viewport.set(viewport.x - dx * PAN, viewport.y - dy * PAN))),
    };
  }

  controlKeys({ shiftKey }) {
    const { editor } = this;
    return {
      z: () => editor.act({ do: shiftKey ? "redo" : "undo" }),
      y: () => editor.act({ do: "redo" }),
      c: editor.clipboard?.chosen.length && (() => editor.clipboard.copy()),
      a: () => editor.select({ boxes: [...editor.picture.boxes.keys()] }),
    };
  }

  editingKeys({ shiftKey }) {
    const { editor } = this;
    const { help } = this.canvas.toolbar;
    const step = shiftKey ? -1 : 1;
    const nudge = ([dx, dy]) => editor.move(editor.shifted(dx * NUDGE, dy * NUDGE));
    const walk = (direction) => this.goTo("boxes", this.towards(direction));
    return {
      ...this.arrowKeys(shiftKey || !editor.selectedBoxes.length ? walk : nudge),
      n: () => this.goTo("boxes", after(this.stops, this.here?.id, step)),
      a: () => this.goToArrow(step),
      c: () => this.startAiming(),
      e: () => this.canvas.card?.open(),
      s: () => this.canvas.notes.start(),
      " ": () => this.switchOrFold(),
      "?": () => help.toggleAttribute("hidden"),
      // With no box selected, Tab keeps its usual job, so that the keyboard can leave the canvas.
      Tab: editor.onlyBox && !shiftKey && (() => editor.startNext()),
      Enter: () => (this.here ? editor.relabelSelection() : editor.startNext()),
      F2: () => editor.relabelSelection(),
      Delete: () => editor.remove(),
      Backspace: () => editor.remove(),
      Escape: () => (help.hidden ? editor.select(NOTHING) : (help.hidden = true)),
    };
  }

  aimingKeys({ shiftKey }) {
    const aimAt = (box) => box && this.aimAt({ ...this.aim, target: box.id });
    return {
      ...this.arrowKeys((direction) => aimAt(this.towards(direction))),
      n: () => aimAt(after(this.stops, this.aim.target, shiftKey ? -1 : 1)),
      Enter: () => this.finishAiming(),
      Escape: () => this.aimAt(null),
    };
  }

  // The box or the arrow that the next step starts from.
  get here() {
    const { picture, selection, selectedBoxes } = this.editor;
    return picture.boxes.get(this.aim?.target) ?? selectedBoxes[0] ?? picture.links.get(selection.links[0]);
  }

  get stops() {
    return this.canvas.readingOrder.filter((box) => !this.aim || this.editor.canJoin(this.aim.source, box.id));
  }

  towards(direction) {
    return this.here ? nearestTowards(this.stops, this.here, direction) : this.stops[0];
  }

  goTo(kind, part) {
    if (!part) return;
    this.editor.select({ [kind]: [part.id] });
    this.show(part);
  }

  show(part) {
    const labelOf = (id) => this.canvas.picture.boxes.get(id).label;
    this.viewport.reveal({ ...part, w: part.w + 60, h: part.h + 60 });
    this.announcer.textContent = part.curve ? `${labelOf(part.source)} → ${labelOf(part.target)} ${part.label}` : part.label;
  }

  // Cycles through one box's arrows: first the outgoing, and then the incoming.
  goToArrow(step) {
    const { here } = this;
    if (!here) return;
    if (!here.curve) this.hub = here.id;
    else if (![here.source, here.target].includes(this.hub)) this.hub = here.source;
    const links = [...this.canvas.picture.links.values()];
    const around = new Set(["source", "target"].flatMap((end) => links.filter((link) => link[end] === this.hub)));
    this.goTo("links", after([...around], here.curve && here.id, step));
  }

  switchOrFold() {
    const box = this.editor.onlyBox;
    if (!box) return;
    if (box.opens !== undefined) return this.canvas.open(box.opens);
    if (["goal all", "goal any"].includes(box.look)) return this.editor.act({ do: "switch", box: box.id });
    const agent = box.members ? box.id : this.canvas.picture.groups.find((group) => group.folds_to && overlaps(group, box))?.folds_to;
    if (agent) this.canvas.toggleFold(agent);
  }

  // From a box this draws a new arrow, and on an arrow it moves the head.
  startAiming() {
    const { here } = this;
    if (here?.curve) this.aimAt({ link: here, source: here.source, target: here.target, saw: this.editor.version });
    else if (here && !here.members) this.aimAt({ source: here.id, target: here.id });
  }

  finishAiming() {
    const { link, source, target, saw } = this.aim;
    this.aimAt(null);
    if (link) this.editor.reconnect(link, source, target, saw);
    else this.editor.connect(source, target);
  }

  aimAt(aim) {
    if (!aim && !this.aim) return;
    this.aim = aim;
    this.canvas.painter.showGhost();
    this.canvas.painter.showDropTarget();
    this.showAim();
    if (this.aim) this.show(this.here);
    this.canvas.repaint();
  }

  showAim() {
    if (!this.aim) return;
    const { picture, painter } = this.canvas;
    const [from, to] = [this.aim.source, this.aim.target].map((id) => picture.boxes.get(id));
    // Someone else may have deleted either.
    if (!from || !to) return this.aimAt(null);
    painter.showGhost(from === to ? {} : { from, to });
    painter.showDropTarget(to.id);
  }
}
