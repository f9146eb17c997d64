// The canvas's buttons, its list of tasks and groups and its help.

// Selecting this shows the form for a new task beside the canvas.
const NEW_TASK = "*new task*";

class Toolbar {
  constructor(canvas) {
    const { editor, viewport, frame } = canvas;
    Object.assign(this, { canvas, buttons: {} });
    this.groupList = html("select");
    this.groupList.addEventListener("change", () => {
      const place = this.places[this.groupList.selectedIndex - 1];
      if (place?.task) canvas.open(place.task);
      else if (place) viewport.open([place], place);
      this.groupList.selectedIndex = 0;
    });
    if (editor) this.addEditing(editor);
    const viewing = this.buttonsFor({
      zoom_out: () => viewport.zoomBy(0.8),
      zoom_in: () => viewport.zoomBy(1.25),
      fit: () => viewport.fit(canvas.extent),
    });
    frame.append(html("div", { class: "toolbar right" }, this.groupList, ...viewing));
  }

  get places() {
    return [...this.canvas.scenes.slice(1), ...this.canvas.picture.groups];
  }

  addEditing(editor) {
    this.help = html("dl", { class: "help", hidden: "" });
    const editing = this.buttonsFor({
      add: () => editor.startNext(),
      ...(editor.clipboard && { new_task: () => editor.select({ boxes: [NEW_TASK] }) }),
      note: () => this.canvas.notes.start(),
      tidy: () => editor.act({ do: "tidy" }),
      undo: () => editor.act({ do: "undo" }),
      // Those that come and go are in an order in which a second click never lands on another edit.
      redo: () => editor.act({ do: "redo" }),
      help: () => this.help.toggleAttribute("hidden"),
      ...(editor.clipboard && { paste: () => editor.clipboard.paste(), copy: () => editor.clipboard.copy() }),
      remove: () => editor.remove(),
    });
    this.canvas.frame.append(html("div", { class: "toolbar" }, ...editing), this.help);
  }

  buttonsFor(commands) {
    return Object.entries(commands).map(([name, command]) => {
      const button = (this.buttons[name] = html("button", { type: "button" }));
      button.addEventListener("click", (event) => {
        // After a click, but not a key press, the keys go on working on the diagram.
        if (event.detail) this.canvas.frame.focus({ preventScroll: true });
        command();
      });
      return button;
    });
  }

  label() {
    const { words } = this.canvas;
    for (const [name, button] of Object.entries(this.buttons)) {
      const [textContent, title] = words.buttons[name];
      Object.assign(button, { textContent, title, ariaLabel: title });
    }
    this.help?.replaceChildren(...words.help.flatMap(([how, what]) => [html("dt", {}, how), html("dd", {}, what)]));
    const groups = [words.go_to, ...this.places.map((place) => place.label)];
    this.groupList.replaceChildren(...groups.map((label) => html("option", {}, label)));
    Object.assign(this.groupList, { hidden: groups.length < 3, ariaLabel: words.groups });
  }

  enable(pending) {
    const { data, frame, editor } = this.canvas;
    const { selection, clipboard } = editor;
    const usable = {
      undo: data.can_undo || pending.length,
      redo: data.can_redo || pending.some((gesture) => gesture.do === "undo"),
      remove: editor.selectedBoxes.length || selection.links.length,
      ...(clipboard && { copy: clipboard.chosen.length, paste: clipboard.last }),
    };
    for (const [name, can] of Object.entries(usable)) {
      // Disabling a focused button would lose the keyboard focus.
      if (!can && this.buttons[name].matches(":focus")) frame.focus({ preventScroll: true });
      this.buttons[name][name === "undo" ? "disabled" : "hidden"] = !can;
    }
  }
}
