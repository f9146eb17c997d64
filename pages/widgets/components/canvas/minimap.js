// A small map of a drawing that is larger than the view. All its boxes are one path, so it is cheap.

const MINIMAP = { w: 150, h: 110, least: 56 };

class Minimap {
  constructor(canvas) {
    this.canvas = canvas;
    this.boxes = svg("path", { class: "all-boxes" });
    this.notes = svg("path", { class: "all-notes" });
    this.view = svg("rect", { class: "in-view" });
    // The keys that look around do the same job.
    this.map = canvas.frame.appendChild(svg("svg", { class: "minimap", hidden: "", "aria-hidden": true }, this.boxes, this.notes, this.view));
    this.map.addEventListener("pointerdown", (event) => {
      this.map.setPointerCapture(event.pointerId);
      this.goTo(event);
    });
    this.map.addEventListener("pointermove", (event) => this.map.hasPointerCapture(event.pointerId) && this.goTo(event));
  }

  goTo({ clientX, clientY }) {
    const { viewport } = this.canvas;
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.map.getScreenCTM().inverse());
    viewport.centreOn(viewport.within(this.whole, point, viewport.zoom));
  }

  draw() {
    const { picture, notes, extent } = this.canvas;
    const outline = (rects) => rects.map(({ x, y, w, h }) => `M${x - w / 2},${y - h / 2}h${w}v${h}h${-w}z`).join("");
    const notesOutline = outline(notes?.shown ?? []);
    if (picture === this.picture && notesOutline === this.notes.getAttribute("d")) return;
    this.picture = picture;
    this.whole = extent.length ? boundsOf(extent) : null;
    this.boxes.setAttribute("d", outline([...picture.boxes.values()]));
    this.notes.setAttribute("d", notesOutline);
    if (this.whole) {
      const { x, y, w, h } = this.whole;
      const scale = Math.min(MINIMAP.w / w, MINIMAP.h / h);
      const rem = (length) => `${Math.max(length * scale, MINIMAP.least) / 16}rem`;
      this.map.setAttribute("viewBox", `${x - w / 2} ${y - h / 2} ${w} ${h}`);
      Object.assign(this.map.style, { width: rem(w), height: rem(h) });
    }
    this.showView();
  }

  showView() {
    const { viewport, frame } = this.canvas;
    const { zoom } = viewport;
    const [width, height] = [frame.clientWidth / zoom, frame.clientHeight / zoom];
    const isLarger = this.whole && (this.whole.w > width || this.whole.h > height - viewport.toolbarRoom / zoom);
    this.map.toggleAttribute("hidden", !isLarger);
    filled(this.view, { x: -viewport.x / zoom, y: -viewport.y / zoom, width, height }, []);
  }
}
