// Gestures on their way to the server. Each is numbered and kept until it is acknowledged,
// with one message in flight, because Streamlit merges or drops values that follow each other quickly.

const RESEND_AFTER_MS = 3000;

class Outbox {
  constructor(storageKey, post) {
    this.storageKey = storageKey;
    this.post = post;
    // After a reload, gestures that were still waiting go out again under their old numbers.
    const left = recall(storageKey);
    const unsent = left?.gestures.length > 0;
    this.canvas = unsent ? left.canvas : randomId(16);
    this.gestures = unsent ? left.gestures : [];
    this.seq = this.gestures.at(-1)?.seq ?? 0;
    this.selection = this.task = null;
    this.inFlight = null;
  }

  get idle() {
    return !this.inFlight && !this.gestures.length && !this.selection && this.task === null;
  }

  add(gesture) {
    this.gestures.push({ ...gesture, seq: ++this.seq });
    this.save();
    this.flushSoon();
  }

  select(selection) {
    this.selection = selection;
    this.flushSoon();
  }

  open(task) {
    this.task = task;
    this.flushSoon();
  }

  acknowledge(messageId) {
    if (this.inFlight?.id === messageId) {
      const done = this.inFlight.gestures.at(-1)?.seq ?? 0;
      this.gestures = this.gestures.filter((gesture) => gesture.seq > done);
      this.inFlight = null;
      clearTimeout(this.timer);
      this.save();
    }
    this.flushSoon();
  }

  // A gesture and the selection that it makes go out together.
  flushSoon() {
    queueMicrotask(() => {
      if (this.inFlight || this.idle) return;
      this.inFlight = { id: randomId(12), canvas: this.canvas, gestures: [...this.gestures], selection: this.selection, task: this.task };
      this.selection = this.task = null;
      this.send(0);
    });
  }

  send(attempt) {
    this.post({ ...this.inFlight, attempt });
    this.timer = setTimeout(() => this.send(attempt + 1), RESEND_AFTER_MS * Math.min(attempt + 1, 4));
  }

  save() {
    try {
      remember(this.storageKey, { canvas: this.canvas, gestures: this.gestures });
    } catch {
      // A huge paste may not fit. It is still sent; it only would not outlive a reload.
    }
  }
}
