// Which part of the diagram is in view. It moves only when someone asks, or to show a box that matters.

const SMALLEST_ZOOM = 0.1;
const LARGEST_ZOOM = 2.5;
// The smallest text of a diagram is 14 pixels at this zoom.
const SMALLEST_READABLE_ZOOM = 1;
// Labels are larger than the rest, and are still 14 pixels at this one.
const SMALLEST_ZOOM_FOR_LABELS = 14 / 16;
// Seeing every task matters more there than reading each card.
const SMALLEST_ZOOM_FOR_AN_OVERVIEW = 0.6;
const MARGIN = 36;
const TOOLBAR_ROOM = 60;
const BREADCRUMB_ROOM = 32;

// How much larger than usual the page's text is.
function roomScale() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
}

function boundsOf(rects) {
  const left = Math.min(...rects.map((r) => r.x - r.w / 2));
  const right = Math.max(...rects.map((r) => r.x + r.w / 2));
  const top = Math.min(...rects.map((r) => r.y - r.h / 2));
  const bottom = Math.max(...rects.map((r) => r.y + r.h / 2));
  return { x: (left + right) / 2, y: (top + bottom) / 2, w: right - left, h: bottom - top };
}

class Viewport {
  constructor(frame, world, storageKey, task, onChange) {
    Object.assign(this, { frame, world, storageKey, task, onChange });
    const last = storageKey && recall(storageKey);
    const saved = last?.task === task && last;
    this.placed = Boolean(saved);
    Object.assign(this, saved || { x: 0, y: 0, zoom: 1 });
    this.apply();
  }

  get normalZoom() {
    const preferred = this.frame.matches(".editable") ? 1 : parseFloat(getComputedStyle(this.frame).getPropertyValue("--canvas-scale"));
    return roomScale() * (preferred || 1);
  }

  get toolbarRoom() {
    return (TOOLBAR_ROOM + (this.frame.matches(".in-task") ? BREADCRUMB_ROOM : 0)) * roomScale();
  }

  apply() {
    this.world.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.zoom})`;
    this.world.style.setProperty("--zoom", this.zoom);
  }

  set(x, y, zoom = this.zoom, glide = false) {
    Object.assign(this, { x, y, zoom, placed: true });
    this.world.classList.toggle("gliding", glide);
    this.apply();
    if (this.storageKey) remember(this.storageKey, { x, y, zoom, task: this.task });
    this.onChange();
  }

  toWorld(event) {
    const frame = this.frame.getBoundingClientRect();
    return { x: (event.clientX - frame.left - this.x) / this.zoom, y: (event.clientY - frame.top - this.y) / this.zoom };
  }

  toScreen(point) {
    return { x: point.x * this.zoom + this.x, y: point.y * this.zoom + this.y };
  }

  get middle() {
    return { x: (this.frame.clientWidth / 2 - this.x) / this.zoom, y: (this.frame.clientHeight / 2 - this.y) / this.zoom };
  }

  zoomBy(factor, about = this.middle) {
    const zoom = Math.min(Math.max(this.zoom * factor, SMALLEST_ZOOM), LARGEST_ZOOM * this.normalZoom);
    this.set(this.x + about.x * (this.zoom - zoom), this.y + about.y * (this.zoom - zoom), zoom);
  }

  centreOn(point, zoom = this.zoom, glide = false) {
    const { clientWidth, clientHeight } = this.frame;
    this.set(clientWidth / 2 - point.x * zoom, (clientHeight + this.toolbarRoom - MARGIN) / 2 - point.y * zoom, zoom, glide);
  }

  zoomToFit(all) {
    const { width, height } = this.roomAt(1);
    return Math.min(width / all.w, height / all.h, this.normalZoom);
  }

  fit(rects) {
    if (!rects.length) return;
    const all = boundsOf(rects);
    this.centreOn(all, Math.max(this.zoomToFit(all), SMALLEST_ZOOM));
  }

  // At full size, so that labels can be read: all of it if it fits, and otherwise from its first box.
  open(rects, first) {
    const zoom = this.normalZoom;
    if (!rects.length) return this.set(0, 0, zoom);
    const all = boundsOf(rects);
    const { height } = this.roomAt(zoom);
    // A flow that is wider than it is tall runs sideways, and branches both above and below its first box.
    const y = all.w > 2 * all.h ? first.y : first.y - first.h / 2 - MARGIN + height / 2;
    this.centreOn(this.within(all, { x: first.x, y }, zoom), zoom);
  }

  roomAt(zoom) {
    const { clientWidth, clientHeight } = this.frame;
    return { width: (clientWidth - MARGIN) / zoom, height: (clientHeight - MARGIN - this.toolbarRoom) / zoom };
  }

  // The centre nearest to the wanted one that shows no empty space beyond the diagram's edge.
  within(all, preferred, zoom) {
    const nearest = (wanted, middle, spare) => (spare > 0 ? Math.min(Math.max(wanted, middle - spare / 2), middle + spare / 2) : middle);
    const { width, height } = this.roomAt(zoom);
    return { x: nearest(preferred.x, all.x, all.w - width), y: nearest(preferred.y, all.y, all.h - height) };
  }

  // Gives whether they all fit at a size that can be read. If not, the view stays.
  fitReadably(rects, smallest = SMALLEST_READABLE_ZOOM) {
    const fits = rects.length > 0 && this.zoomToFit(boundsOf(rects)) >= Math.min(smallest, this.normalZoom);
    if (fits) this.fit(rects);
    return fits;
  }

  // How far the view must move for a box to be in it.
  shiftFor(rect, margin) {
    const at = this.toScreen(rect);
    const shift = (centre, size, low, high) =>
      Math.max(low - (centre - size / 2), 0) + Math.min(high - (centre + size / 2), 0);
    return {
      x: shift(at.x, rect.w * this.zoom, margin, this.frame.clientWidth - margin),
      y: shift(at.y, rect.h * this.zoom, Math.max(margin, this.toolbarRoom), this.frame.clientHeight - margin),
    };
  }

  shows(rect, margin = 0) {
    const shift = this.shiftFor(rect, margin);
    return Math.abs(shift.x) < 1 && Math.abs(shift.y) < 1;
  }

  reveal(rect) {
    const shift = this.shiftFor(rect, 8);
    if (shift.x || shift.y) this.set(this.x + shift.x, this.y + shift.y);
  }

  // Brings a whole rectangle into view, zooming out if need be.
  show(rect) {
    if (this.zoomToFit(rect) < Math.min(this.zoom, this.normalZoom)) this.fit([rect]);
    else this.follow(rect, false);
  }

  follow(rect, glide) {
    if (!this.shows(rect, MARGIN)) this.centreOn(rect, this.zoom, glide);
  }

  // Frames a box, with as much of the diagram as fits around it.
  frameAmong(rect, extent, glide) {
    const padded = { ...rect, w: rect.w + MARGIN, h: rect.h + MARGIN };
    this.centreOn(this.within(boundsOf([...extent, padded]), rect, this.zoom), this.zoom, glide);
  }
}
