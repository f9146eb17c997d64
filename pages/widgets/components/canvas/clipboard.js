// Copying and pasting boxes. The server keeps the boxes; the clipboard gets a line that names them.

const LAST_CLIP = "tableread:clip";
// A little over what a design file may hold, so that the server can say why it is refused.
const LONGEST_PASTE = 2_200_000;

class BoxClipboard {
  constructor(editor) {
    this.editor = editor;
  }

  // The Paste button goes by this, because reading the system's clipboard would need permission.
  get last() {
    return localStorage.getItem(LAST_CLIP);
  }

  get chosen() {
    const { selection, picture } = this.editor;
    return selection.boxes.filter((id) => id !== ANYWHERE && picture.boxes.has(id) && !isProxy(picture.boxes.get(id)));
  }

  copy() {
    const { editor, chosen } = this;
    if (!chosen.length) return;
    const clip = randomId(12);
    const line = `Tableread boxes #${clip}: ${chosen.map((id) => editor.picture.boxes.get(id).label).join(", ")}`; // not shown
    localStorage.setItem(LAST_CLIP, line);
    this.write(line);
    editor.act({ do: "copy", boxes: editor.selection.boxes, clip });
  }

  // execCommand is tried first, because navigator.clipboard is missing on a shared address without HTTPS.
  write(line) {
    const put = (event) => {
      event.clipboardData.setData("text/plain", line);
      event.preventDefault();
    };
    document.addEventListener("copy", put);
    if (!document.execCommand("copy")) navigator.clipboard?.writeText(line).catch(() => {});
    document.removeEventListener("copy", put);
  }

  paste(text) {
    const { x, y } = this.editor.canvas.viewport.middle;
    this.editor.act({ do: "paste", text: (text || this.last || "").slice(0, LONGEST_PASTE).toWellFormed(), near: [x, y] });
  }
}
