// For an audience: frames the active box with as many of its neighbours as can be read, and shows no box by halves.

class Spotlight {
  constructor(canvas) {
    this.canvas = canvas;
    canvas.frame.classList.add("spotlit");
    new ResizeObserver(() => this.frame(false)).observe(canvas.frame);
  }

  frame(glide) {
    const { picture, viewport, scene, data, extent, frame } = this.canvas;
    const focus = picture?.boxes.get(standIn(scene, data.focus));
    if (!focus || !frame.clientWidth) return;
    const fits = (rects) => viewport.zoomToFit(boundsOf(rects)) >= SMALLEST_ZOOM_FOR_LABELS;
    const distance = (box) => Math.hypot(box.x - focus.x, box.y - focus.y);
    const links = [...picture.links.values()].filter((link) => [link.source, link.target].includes(focus.id));
    // The way that the conversation came matters most, then the other neighbours, then whatever is near.
    const rank = (box) => {
      const joining = links.filter((link) => [link.source, link.target].includes(box.id));
      return joining.some((link) => data.lit.includes(link.id)) ? 0 : joining.length ? 1 : 2;
    };
    const ranked = [...picture.boxes.values()].map((box) => ({ box, rank: rank(box) }));
    ranked.sort((one, other) => one.rank - other.rank || distance(one.box) - distance(other.box));
    const framed = fits(extent) ? extent : ranked.reduce((kept, { box }) => (fits([...kept, box]) ? [...kept, box] : kept), [focus]);
    const all = boundsOf(framed);
    viewport.centreOn(all, viewport.zoomToFit(all), glide);
  }

  hideTheCropped() {
    const { picture, painter, viewport, frame } = this.canvas;
    const isCropped = (rect) => {
      const [{ x, y }, w, h] = [viewport.toScreen(rect), (rect.w * viewport.zoom) / 2, (rect.h * viewport.zoom) / 2];
      return x < w || y < h || x + w > frame.clientWidth || y + h > frame.clientHeight;
    };
    const hidden = new Set([...(picture?.boxes.values() ?? [])].filter(isCropped).map((box) => box.id));
    for (const [id, element] of painter.boxes ?? []) element.classList.toggle("cropped", hidden.has(id));
    for (const [id, [line, words]] of painter.links ?? []) {
      const link = picture.links.get(id);
      const loose = [link.source, link.target].filter((end) => hidden.has(end)).length;
      line.classList.toggle("cropped", loose === 2);
      line.classList.toggle("leaving", loose === 1);
      words.classList.toggle("cropped", loose === 2 || isCropped(link));
    }
  }
}
