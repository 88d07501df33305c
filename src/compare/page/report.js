"use strict";

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** One picture's panes, which zoom and move together. Places are fractions of the picture, from its top left. */
class Viewer {
  zoom = 1;
  left = 0;
  top = 0;

  constructor(root) {
    this.root = root;
    this.width = Number(root.style.getPropertyValue("--width"));
    this.height = Number(root.style.getPropertyValue("--height"));
    this.images = ["expected", "actual"].map((kind) => this.find(`.${kind} img`)).filter(Boolean);
    root.classList.add("live");
    if (this.images.length === 2) this.addWipe();
    if (root.dataset.worst) this.markWorst();
    this.find(".fit").onclick = () => this.zoomBy(0);
    this.find(".out").onclick = () => this.zoomBy(1 / 2);
    this.find(".in").onclick = () => this.zoomBy(2);
    for (const pane of root.querySelectorAll(".pane")) this.followPointer(pane);
    this.mainPane = this.find(this.images.length === 2 ? ".wipe .pane" : ".panes > .pane");
    new ResizeObserver(() => this.show()).observe(this.mainPane);
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  addWipe() {
    this.root.classList.add("paired");
    this.find(".wipe .pane").append(...this.images.map((image) => image.parentNode.cloneNode(true)));
    const slider = this.find(".wipe input");
    slider.oninput = () => this.root.style.setProperty("--wipe", `${slider.value}%`);
  }

  markWorst() {
    const [column, row] = this.root.dataset.worst.split(",").map(Number);
    const [x, y] = [(column + 0.5) / this.width, (row + 0.5) / this.height];
    this.root.style.setProperty("--worst-x", x);
    this.root.style.setProperty("--worst-y", y);
    this.find(".heat").append(Object.assign(document.createElement("div"), { className: "ring" }));
    this.find(".worst").onclick = () => {
      const zoom = Math.max(1, this.width / 48);
      this.moveTo(zoom, x - 0.5 / zoom, y - 0.5 / zoom);
      this.readOut(column, row);
    };
  }

  followPointer(pane) {
    const place = (event) => {
      const box = pane.getBoundingClientRect();
      return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    };
    let drag = null;
    pane.onpointerdown = (event) => {
      drag = { start: place(event), left: this.left, top: this.top, moved: false };
      pane.setPointerCapture(event.pointerId);
    };
    pane.onpointermove = (event) => {
      const [x, y] = place(event);
      if (drag && event.buttons) {
        const [dx, dy] = [x - drag.start[0], y - drag.start[1]];
        drag.moved ||= Math.hypot(dx, dy) * pane.clientWidth > 4;
        this.moveTo(this.zoom, drag.left - dx / this.zoom, drag.top - dy / this.zoom);
      }
      this.readOut(
        Math.floor((this.left + x / this.zoom) * this.width),
        Math.floor((this.top + y / this.zoom) * this.height),
      );
    };
    pane.onclick = (event) => {
      if (!drag?.moved) this.zoomBy(event.shiftKey ? 1 / 3 : 3, ...place(event));
      drag = null;
    };
  }

  /** Keeps the point at `x`, `y` of the panes where it is. */
  zoomBy(factor, x = 0.5, y = 0.5) {
    const zoom = clamp(this.zoom * factor, 1, Math.max(1, this.width / 12));
    const shift = 1 / this.zoom - 1 / zoom;
    this.moveTo(zoom, this.left + x * shift, this.top + y * shift);
  }

  moveTo(zoom, left, top) {
    this.zoom = zoom;
    this.left = clamp(left, 0, 1 - 1 / zoom);
    this.top = clamp(top, 0, 1 - 1 / zoom);
    this.show();
  }

  show() {
    for (const name of ["zoom", "left", "top"]) this.root.style.setProperty(`--${name}`, this[name]);
    this.root.classList.toggle("zoomed", this.zoom > 1);
    this.root.classList.toggle("magnified", this.mainPane.clientWidth * this.zoom >= 2 * this.width);
  }

  readOut(column, row) {
    const inside = (image) => column >= 0 && row >= 0 && column < image.naturalWidth && row < image.naturalHeight;
    const values = this.images.filter(inside).map((image) => `${image.alt.toLowerCase()} ${colour(image, column, row)}`);
    this.find("output").textContent = values.length ? [`${column},${row}`, ...values].join("   ") : "";
  }
}

const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** A canvas stores premultiplied bytes, so a translucent pixel's colour is only near the file's. */
function colour(image, column, row) {
  probe.clearRect(0, 0, 1, 1);
  probe.drawImage(image, -column, -row);
  const [red, green, blue, alpha] = probe.getImageData(0, 0, 1, 1).data;
  if (alpha === 0) return "transparent";
  return alpha === 255 ? `${red} ${green} ${blue}` : `≈${red} ${green} ${blue} alpha ${alpha}`;
}

for (const root of document.querySelectorAll(".viewer")) new Viewer(root);
