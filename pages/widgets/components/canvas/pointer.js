// Mouse and touch control. What a drag does depends on what was under the press.

const DRAG_AFTER_PIXELS = 4;
const DOUBLE_CLICK_MS = 500;

class Pointer {
  constructor(canvas, surface) {
    Object.assign(this, { canvas, surface, editor: canvas.editor, viewport: canvas.viewport, painter: canvas.painter });
    surface.addEventListener("pointerdown", (event) => this.press(event));
    surface.addEventListener("pointermove", (event) => this.move(event));
    surface.addEventListener("pointerup", (event) => this.release(event));
    surface.addEventListener("pointercancel", () => this.finish());
    surface.addEventListener("dblclick", (event) => this.doubleClick(event));
    surface.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  // Looked up by position, because a repaint may have replaced the element that the event names.
  hit(event) {
    const element = this.surface.getRootNode().elementFromPoint(event.clientX, event.clientY);
    const has = (name) => element?.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;
    return { box: has("box"), link: has("link"), end: has("end"), port: has("port") === "", gate: has("switch") === "", fold: has("fold") };
  }

  boxAt(point, except = []) {
    const boxes = [...this.canvas.picture.boxes.values()];
    return boxes.findLast((box) => !except.includes(box.id) && overlaps(box, { ...point, w: 0, h: 0 }, 6));
  }

  press(event) {
    if (event.button === 2) return;
    const under = event.button === 0 ? this.hit(event) : {};
    const hit = this.editor ? under : { fold: under.fold };
    this.canvas.frame.focus({ preventScroll: true });
    this.pressed = { event, hit, at: this.viewport.toWorld(event) };
  }

  move(event) {
    const first = this.pressed?.event;
    if (!first) return;
    if (!event.buttons) return this.finish();
    if (!this.drag && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > DRAG_AFTER_PIXELS) {
      this.surface.setPointerCapture(event.pointerId);
      this.drag = this.dragFor(this.pressed);
      this.canvas.card?.place();
    }
    this.lastMove = event;
    this.showDrag();
  }

  showDrag() {
    this.drag?.move(this.viewport.toWorld(this.lastMove), this.lastMove);
  }

  release(event) {
    const { drag, pressed } = this;
    this.finish();
    if (drag) drag.drop?.(this.viewport.toWorld(event));
    else if (pressed?.hit.fold) this.fold(pressed.hit.fold, event);
    else if (pressed && this.editor) this.click(pressed.hit, event);
  }

  finish() {
    const dragged = this.drag?.drop;
    this.drag = this.pressed = null;
    if (!dragged) return;
    this.painter.showGhost();
    if (this.canvas.card) this.canvas.card.spot = null;
    this.canvas.repaint(true);
  }

  // What lies under the pointer changes with a fold or another view, so the rest of a double-click must do nothing.
  fold(id, event) {
    const opens = this.canvas.picture.boxes.get(id)?.opens;
    if (!this.justFolded(event)) opens === undefined ? this.canvas.toggleFold(id) : this.canvas.open(opens);
    this.folded = event;
  }

  justFolded(event) {
    const { timeStamp, clientX, clientY } = this.folded ?? {};
    return event.timeStamp - timeStamp < DOUBLE_CLICK_MS && Math.hypot(event.clientX - clientX, event.clientY - clientY) <= DRAG_AFTER_PIXELS;
  }

  click({ box, link, gate }, event) {
    const [kind, id] = box ? ["boxes", box] : ["links", link];
    if (gate) this.editor.act({ do: "switch", box }, { boxes: [box] });
    else if (id && (event.shiftKey || event.ctrlKey || event.metaKey)) this.editor.toggle(kind, id);
    else this.editor.select(id ? { [kind]: [id] } : NOTHING);
  }

  doubleClick(event) {
    if (this.justFolded(event)) return;
    const { box, link, gate } = this.hit(event);
    const opens = this.canvas.picture.boxes.get(box)?.opens;
    if (!this.editor && opens !== undefined) this.canvas.open(opens);
    if (!this.editor || gate) return;
    if (box || link) this.editor.relabel(box ? "box" : "link", box ?? link);
    else this.editor.startBox(this.viewport.toWorld(event));
  }

  wheel(event) {
    event.preventDefault();
    const { viewport } = this;
    const notch = Math.max(-60, Math.min(event.deltaY, 60));
    if (event.ctrlKey || event.metaKey) viewport.zoomBy(Math.exp(-notch / 250), viewport.toWorld(event));
    else viewport.set(viewport.x - event.deltaX, viewport.y - event.deltaY);
  }

  dragFor({ hit, at, event }) {
    const link = this.canvas.picture.links.get(hit.link);
    if (link && !link.look) return this.reconnecting(link, hit.end ?? this.nearerEnd(link, at));
    if (this.canvas.picture.boxes.has(hit.box)) return hit.port || hit.gate ? this.connecting(hit.box, at) : this.moving(hit.box, at);
    return this.editor && event.shiftKey ? this.selecting(at) : this.panning(event);
  }

  nearerEnd(link, at) {
    const away = ([x, y]) => Math.hypot(x - at.x, y - at.y);
    return away(link.curve[0]) < away(link.curve.at(-1)) / 2 ? "source" : "target";
  }

  panning(first) {
    const { x, y } = this.viewport;
    return { move: (_, event) => this.viewport.set(x + event.clientX - first.clientX, y + event.clientY - first.clientY) };
  }

  selecting(from) {
    const areaTo = (at) => boundsOf([from, at].map((point) => ({ ...point, w: 0, h: 0 })));
    const within = (area) => [...this.canvas.picture.boxes.values()].filter((box) => overlaps(box, area));
    return {
      move: (at) => this.painter.showGhost({ area: areaTo(at) }),
      drop: (at) => this.editor.select({ boxes: within(areaTo(at)).map((box) => box.id) }),
    };
  }

  // A box that is dropped on another stays where it was, and the two are joined.
  moving(id, from) {
    const { editor } = this;
    if (!editor.selection.boxes.includes(id)) editor.select({ boxes: [id] });
    const [boxes, saw] = [editor.selectedBoxes, editor.version];
    const placesAt = (at) => editor.shifted(at.x - from.x, at.y - from.y, boxes);
    const under = (at) => (editor.onlyBox && !editor.onlyBox.members && !isProxy(editor.onlyBox) ? this.boxAt(at, [id, ANYWHERE]) : undefined);
    return {
      move: (at) => {
        this.painter.showDrag(this.canvas.picture, placesAt(at));
        this.painter.showDropTarget(under(at)?.id);
      },
      drop: (at) => {
        const other = under(at);
        if (!other) editor.move(placesAt(at), saw);
        else if (editor.isTree) editor.connect(other.id, id);
        else editor.connect(id, other.id);
      },
    };
  }

  connecting(source, from) {
    const box = this.canvas.picture.boxes.get(source);
    // A loop needs a drag that leaves the box and comes back, so that a slip of the hand makes none.
    let left = false;
    return {
      move: (at) => {
        left ||= !overlaps(box, { ...at, w: 0, h: 0 }, 20);
        this.aim(box, at, left);
      },
      drop: (at) => {
        const target = this.boxAt(at);
        if (target && (left || target.id !== source)) this.editor.connect(source, target.id);
        else if (left && Math.hypot(at.x - from.x, at.y - from.y) > 24) this.editor.startBox(at, source);
      },
    };
  }

  reconnecting(link, end) {
    this.editor.select({ links: [link.id] });
    const saw = this.editor.version;
    const anchor = this.canvas.picture.boxes.get(end === "target" ? link.source : link.target);
    return {
      move: (at) => this.aim(anchor, at, true, end === "source"),
      drop: (at) => {
        const ends = { ...link, [end]: this.boxAt(at)?.id };
        if (ends[end]) this.editor.reconnect(link, ends.source, ends.target, saw);
      },
    };
  }

  aim(anchor, at, mayLand, backwards = false) {
    this.painter.showGhost(backwards ? { from: at, to: anchor } : { from: anchor, to: at });
    this.painter.showDropTarget(mayLand ? this.boxAt(at)?.id : undefined);
  }
}
