// The canvas component. Python owns the graph and its geometry; this draws them and reports gestures.

class Canvas {
  constructor(parent, data) {
    this.data = data;
    this.task = data.task;
    const world = svg("g", { class: "world" });
    const surface = svg("svg", { class: "surface" }, world);
    const kind = `canvas ${data.scene.name} ${data.editable ? "editable" : data.comparing ? "comparing" : "playing"}`;
    this.hint = html("div", { class: "hint" });
    this.status = html("div", { class: "status", role: "status" });
    this.frame = html("div", { class: kind, tabindex: 0, role: "application" }, surface, this.hint, this.status);
    parent.append(this.frame);

    this.painter = new Painter(world);
    this.viewport = new Viewport(this.frame, world, data.editable && `${data.key}:view`, this.scene.task, () => this.viewMoved());
    this.outbox = data.editable && new Outbox(`${data.key}:outbox`, (message) => this.post(message));
    this.editor = data.editable ? new Editor(this, this.outbox) : null;
    this.pointer = new Pointer(this, surface);
    this.notes = this.editor && new StickyNotes(this, surface);
    this.minimap = new Minimap(this);
    this.card = this.editor && data.scene.name === "flow" ? new BoxCard(this) : null;
    this.toolbar = new Toolbar(this);
    this.breadcrumb = new Breadcrumb(this);
    this.unseen = data.comparing ? new UnseenChanges(this) : null;
    this.keyboard = new Keyboard(this);
    this.listening = new AbortController();
    if (this.editor) this.watchTheForms();
    if (this.editor) this.watchForNewsAndPastes();
    // The outbox outlives a reload, so what is half typed goes into it.
    if (this.editor) addEventListener("pagehide", () => [this.card, this.notes.beingTyped].forEach((each) => each?.save()), this.listening);
    new ResizeObserver(() => {
      // How much of a comparison fits depends on the frame, which a dialog sizes late.
      const rescaled = !data.editable && this.normalZoom !== this.viewport.normalZoom;
      this.normalZoom = this.viewport.normalZoom;
      if (data.comparing || rescaled) this.viewport.placed = false;
      // A pane beside it has opened or closed, so another part of the diagram fits.
      const reframed = !data.editable && this.width !== this.frame.clientWidth;
      this.width = this.frame.clientWidth;
      this.aim(false, reframed);
      this.viewMoved();
      this.followTheChat();
    }).observe(this.frame);
    this.spotlight = data.spotlight ? new Spotlight(this) : null;
  }

  viewMoved() {
    this.editor?.field.reposition();
    this.unseen?.count();
    this.spotlight?.hideTheCropped();
    this.notes?.follow();
    this.card?.place();
    this.minimap.showView();
  }

  listen(type, react) {
    document.addEventListener(type, (event) => (this.frame.isConnected ? react(event) : this.listening.abort()), this.listening);
  }

  watchForNewsAndPastes() {
    this.listen("tableread:news", ({ detail }) => {
      if (detail.key !== this.data.key || detail.version <= this.data.version) return;
      this.data = { ...this.data, ...detail };
      this.repaint();
    });
    if (!this.editor.clipboard) return;
    this.listen("paste", (event) => {
      if (this.frame.getRootNode().activeElement !== this.frame && document.activeElement !== document.body) return;
      event.preventDefault();
      this.editor.clipboard.paste(event.clipboardData.getData("text/plain"));
    });
    // Boxes may have been copied in another tab.
    this.frame.addEventListener("pointerenter", () => this.repaint());
  }

  // A form saves a field when it is left, and until then the corner must not say that all is saved.
  watchTheForms() {
    const listen = this.listen.bind(this);
    const isText = (element) => element.matches("textarea, input[type=text], input[type=number]") && element.role !== "combobox";
    const setTyping = (typing) => {
      this.typing = typing;
      this.repaint();
    };
    const isMessage = (element) => Boolean(element.closest("[data-testid=stChatInput]"));
    listen("input", (event) => setTyping(isText(event.target) && !isMessage(event.target)));
    listen("focusout", () => setTyping(false));
    listen("tableread:form-text", () => this.repaint());
    listen("keydown", (event) => {
      if (event.key === "Enter" && event.target.matches("input")) setTyping(false);
      const undoing = (event.ctrlKey || event.metaKey) && ["z", "y"].includes(event.key.toLowerCase());
      if (undoing && !this.typing && !(isMessage(event.target) && event.target.value)) this.keyboard.onKey(event);
    });
  }

  post(message) {
    if (this.frame.isConnected) this.setStateValue("outbox", message);
  }

  get words() {
    return this.data.words;
  }

  // The overview, which is the whole diagram if there are no tasks, and then each task.
  get scenes() {
    const overview = (this.lookingInside && this.data.unfolded) || this.data.scene;
    return [overview, ...overview.tasks];
  }

  get scene() {
    return this.scenes.find((scene) => scene.task === this.task) ?? this.scenes[0];
  }

  // Every view is in the browser already. The editor also tells the server, for the forms and the address.
  open(task) {
    if (task === this.scene.task) return;
    this.editor?.field.close("blur");
    this.editor?.select(NOTHING);
    if (this.editor) this.outbox.open(task);
    this.task = task;
    this.repaint();
  }

  enterView() {
    this.frame.classList.toggle("in-task", !this.breadcrumb.bar.hidden);
    if (this.viewport.task === this.picture.task) return;
    Object.assign(this.viewport, { task: this.picture.task, placed: false });
    this.aim(false);
  }

  // In the editor this changes the design's layout. In Play it only changes this view, for all that are folded.
  toggleFold(id) {
    const folded = this.picture.boxes.has(id);
    if (this.editor) return this.editor.act({ do: folded ? "unfold" : "fold", box: id }, NOTHING);
    this.lookingInside = folded;
    this.repaint();
    const shown = this.picture.boxes.get(id) ?? this.picture.groups.find((group) => group.folds_to === id);
    this.viewport.show(shown);
  }

  get readingOrder() {
    const rank = ({ id }) => (id === this.picture.start ? 0 : id === ANYWHERE ? 2 : 1);
    return [...this.picture.boxes.values()].sort((one, other) => rank(one) - rank(other) || one.y - other.y || one.x - other.x);
  }

  get extent() {
    return [...this.picture.boxes.values(), ...this.picture.links.values(), ...this.picture.groups, ...(this.notes?.shown ?? [])];
  }

  // The marked boxes, with room for their badges, and the boxes that a marked arrow joins.
  get changes() {
    const { boxes, links } = this.picture;
    const arrows = Object.keys(this.data.link_marks).flatMap((id) => links.get(id) ?? []);
    const ids = [...Object.keys(this.data.marks), ...arrows.flatMap((link) => [link.source, link.target])];
    return [...ids.flatMap((id) => boxes.get(id) ?? []), ...arrows].map((rect) => ({ ...rect, w: rect.w + 60, h: rect.h + 30 }));
  }

  update(data, setStateValue) {
    const before = this.picture && this.data;
    // A poll may already have brought a newer version than this data.
    if (before?.version > data.version) data = { ...data, version: before.version, scene: before.scene, details: before.details };
    Object.assign(this, { data, setStateValue });
    const flying = this.outbox?.inFlight;
    const tidied = flying?.id === data.ack && flying?.gestures.some((gesture) => gesture.do === "tidy");
    const [selected, drawn] = [this.editor?.selection, this.drawn];
    const refocused = ["task", "focus", "focus_link", "open_tasks", "lit"].some((key) => JSON.stringify(before?.[key]) !== JSON.stringify(data[key]));
    if (!this.editor && refocused) this.task = data.task;
    if (this.editor) {
      this.outbox.acknowledge(data.ack);
      if (this.outbox.idle) this.task = data.task;
      if (this.outbox.idle && !data.selection) {
        // After a restart only the browser knows which form was open.
        if (selected.boxes.length || selected.links.length) this.outbox.select({ ...selected, boxes: membersOf(this.picture, selected.boxes) });
      } else if (this.outbox.idle && !this.pointer.drag) {
        this.editor.selection = { ...data.selection, boxes: [...new Set(data.selection.boxes.map((id) => standIn(this.scene, id)))] };
      }
    }
    const wasEmpty = before && !this.picture.boxes.size;
    this.repaint();
    const comparesAnew = data.comparing && this.drawn !== drawn;
    if (tidied || comparesAnew || (wasEmpty && this.picture.boxes.size)) this.viewport.placed = false;
    if (!this.viewport.placed || before?.focus !== data.focus || before?.focus_link !== data.focus_link) this.aim(Boolean(before));
    if (refocused) this.spotlight?.frame(Boolean(before));
    // A selection that was made elsewhere, such as by a link or a paste, is brought into view.
    const shown = this.editor?.selectedBoxes ?? [];
    const fresh = shown.some((box) => !selected.boxes.includes(box.id));
    if (fresh && this.frame.clientWidth) this.viewport.show(boundsOf(shown));
    this.followTheChat();
  }

  // Once for each turn of the chat beside it, and never from under someone who is dragging or typing here.
  followTheChat() {
    const { turn, box, task } = this.data.chat ?? {};
    if (turn === this.followedTurn || !this.frame.clientWidth) return;
    this.followedTurn = turn;
    const typing = this.frame.getRootNode().activeElement?.matches("input, textarea, select");
    if (!turn || typing || this.pointer.pressed || this.outbox.gestures.length) return;
    this.open(task);
    const shown = this.picture.boxes.get(standIn(this.scene, box));
    if (shown) this.viewport.follow(shown, true);
  }

  aim(glide, afresh = false) {
    if (!this.frame.clientWidth) return;
    const { boxes, links } = this.picture;
    const opening = !this.viewport.placed;
    if (opening && this.data.at_a_glance && this.extent.length) return this.viewport.fit(this.extent);
    if (opening && this.data.comparing && [this.extent, this.changes].some((rects) => this.viewport.fitReadably(rects))) return;
    const smallest = this.picture.task === OVERVIEW && !boxes.has(this.data.focus) ? SMALLEST_ZOOM_FOR_AN_OVERVIEW : SMALLEST_ZOOM_FOR_LABELS;
    if (opening && this.scenes.length > 1 && this.viewport.fitReadably(this.extent, smallest)) return;
    const firstChange = this.unseen?.all.find((part) => part.task === this.picture.task);
    if (opening) this.viewport.open(firstChange ? this.changes : this.extent, firstChange ?? this.readingOrder[0]);
    const focus = boxes.get(standIn(this.scene, this.data.focus)) ?? links.get(this.data.focus_link) ?? (opening && this.editor?.onlyBox);
    // A change is only understood with its neighbours around it.
    const room = this.data.comparing ? { w: focus?.w + 240, h: focus?.h + 160 } : {};
    if (!focus) return;
    const wanted = { ...focus, ...room };
    if (this.editor) this.viewport.follow(wanted, glide);
    else if ((afresh && !opening) || !this.viewport.shows(wanted, MARGIN)) this.viewport.frameAmong(wanted, this.extent, glide);
  }

  repaint(always = false) {
    const { data, editor, words } = this;
    const pending = this.outbox?.gestures ?? [];
    // This runs at every keystroke in a form, and serialising a large scene is slow.
    if (this.spelled?.scene !== this.scene) this.spelled = { scene: this.scene, text: JSON.stringify(this.scene) };
    const drawing = this.spelled.text + JSON.stringify([data.marks, data.link_marks, data.lit, data.open_tasks, pending, words]);
    if (always || drawing !== this.drawn) {
      this.drawn = drawing;
      this.picture = sketch(this.scene, pending.filter((gesture) => (gesture.task ?? OVERVIEW) === this.scene.task));
      const foldable = (id) => editor || data.scene.boxes.some((box) => box.id === id);
      this.painter.draw(this.picture, data.marks, data.lit, data.link_marks ?? {}, foldable, words);
      this.frame.ariaLabel = words.canvas;
      this.toolbar.label();
      this.breadcrumb.draw();
      this.enterView();
      this.keyboard.showAim();
      this.spotlight?.hideTheCropped();
      if (this.pointer.drag?.drop) this.pointer.showDrag();
    }
    const { size } = this.picture.boxes;
    const beginning = size === 1 && this.picture.task ? (words.first_box ?? "") : size < 3 ? data.hints[size ? 1 : 0] : "";
    this.hint.textContent = this.keyboard.hint || beginning;
    this.hint.classList.toggle("alone", !this.picture.boxes.size);
    this.notes?.draw();
    this.minimap.draw();
    if (!editor) return;
    this.card?.draw();
    this.painter.showSelection(this.picture, editor.selection);
    const typing = this.typing || this.card?.draft || this.notes.beingTyped;
    this.status.textContent = pending.length ? words.saving : typing ? words.unsaved : words[document.body.dataset.formText ?? "saved"];
    this.toolbar.enable(pending);
  }
}

// Streamlit calls this again on every change of `data`, so the canvas is kept on its element.
export default function ({ parentElement, data, setStateValue }) {
  parentElement.canvas ??= new Canvas(parentElement, data);
  parentElement.canvas.update(data, setStateValue);
}
