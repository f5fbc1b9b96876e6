// One view of the player: its canvas, the words around it, and the pointer.

const CSS_PIXELS_PER_POINT = 100 / 72;
const STROKE_REPORT_MS = 80;
const PAINTERS = {
  field: drawField,
  lines: drawLines,
  markers: drawMarkers,
  rectangles: drawRectangles,
  text: drawText,
};

function element(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

function clipTo(context, box) {
  if (!box) return;
  context.beginPath();
  context.rect(box[0], box[1], box[2] - box[0], box[3] - box[1]);
  context.clip();
}

class Screen {
  position = [];
  stroke = null;
  fitted = new WeakMap();

  constructor(model, reel, root) {
    Object.assign(this, { model, reel });
    root.classList.add("nnlib-player");
    const above = new Words(root);
    const row = element("div", "nnlib-stage", root);
    this.canvas = element("canvas", "", row);
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", model.get("alt"));
    this.panels = { above, beside: new Words(row, "nnlib-beside"), below: new Words(root) };
    this.canvas.onpointerdown = (event) => this.press(event);
    this.canvas.onpointermove = (event) => this.move(event);
    this.canvas.onpointerleave = () => {
      this.mouse = null;
      if (this.magnified) this.schedule();
    };
    this.canvas.onpointerup = this.canvas.onpointercancel = () => this.release();
  }

  schedule = () => {
    this.pending ||= requestAnimationFrame(() => {
      this.pending = 0;
      this.paint();
    });
  };

  go(slider, index) {
    if (this.position[slider] === index) return;
    this.position[slider] = index;
    this.schedule();
  }

  paint() {
    const { position } = this;
    const scene = this.reel.scenes[position[this.model.get("film")] ?? 0];
    if (!scene) return;
    if (scene !== this.scene) this.adopt(scene);
    this.frame = scene.layers.map((layer) => [layer, layerAt(layer, position)]);
    const context = this.blankCanvas();
    const paintLayers = (wanted) => {
      for (const [layer, data] of this.frame.filter(([{ kind }]) => wanted(kind))) {
        context.save();
        clipTo(context, layer.clip);
        PAINTERS[layer.kind]?.(context, layer, data);
        context.restore();
      }
    };
    paintLayers((kind) => kind === "field");
    this.paintMagnified(context);
    this.paintBackdrop(context);
    paintLayers((kind) => kind !== "field");
    this.paintInk();
    this.fillPanels();
  }

  // Resampling it well takes longer than the rest of a frame, so that is done once for each size.
  paintBackdrop(context) {
    const { width, height } = this.canvas;
    const { backdrop } = this.reel;
    if (this.fitted.get(backdrop)?.width !== width) {
      const canvas = new OffscreenCanvas(width, height);
      const small = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
      small.drawImage(backdrop, 0, 0, width, height);
      this.fitted.set(backdrop, canvas);
    }
    context.save();
    context.resetTransform();
    context.drawImage(this.fitted.get(backdrop), 0, 0);
    context.restore();
  }

  // The small picture under the mouse, if its layer names a box in which to show it large.
  hoveredTile() {
    const between = (value, a, b) => (value - a) * (value - b) <= 0;
    for (const [layer, data] of this.frame.filter(([layer]) => layer.magnify && this.mouse)) {
      for (let tile = 0; tile < data.gain.values.length; tile++) {
        const [x0, x1, y0, y1] = extentOf(data, tile);
        if (between(this.mouse[0], x0, x1) && between(this.mouse[1], y0, y1)) {
          return { layer, data, tile };
        }
      }
    }
  }

  paintMagnified(context) {
    this.magnified = this.hoveredTile();
    if (!this.magnified) return;
    const { layer, data, tile } = this.magnified;
    const [left, top, right, bottom] = layer.magnify;
    drawTile(context, layer, data, tile, [left, right, bottom, top]);
  }

  adopt(scene) {
    const { canvas } = this;
    const [width, height] = scene.size;
    this.scene = scene;
    if (this.stroke?.finished) this.stroke = null;
    canvas.style.width = `${width * CSS_PIXELS_PER_POINT}px`;
    canvas.style.aspectRatio = `${width} / ${height}`;
    canvas.style.touchAction = scene.pointers.some((pointer) => pointer.pen) ? "none" : "";
    canvas.classList.toggle("nnlib-pointer-needs-kernel", scene.pointers.length > 0);
  }

  blankCanvas() {
    const { canvas } = this;
    const [width, height] = this.scene.size;
    // Asking the page for it in every frame would force a layout; a resize forgets it.
    this.shownWidth ||= canvas.clientWidth;
    const scale = ((this.shownWidth || width) * devicePixelRatio) / width;
    resize(canvas, Math.round(width * scale), Math.round(height * scale));
    const context = canvas.getContext("2d", { alpha: false });
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.lineCap = context.lineJoin = "round";
    context.fillStyle = "white";
    context.fillRect(0, 0, width + 1, height + 1);
    return context;
  }

  fillPanels() {
    for (const [place, panel] of Object.entries(this.panels)) {
      const here = this.frame.filter(([layer]) => layer.place === place);
      panel.show(here.map(([, data]) => `<div>${data.html.get()}</div>`).join(""));
    }
  }

  locate(event) {
    const { left, top, width } = this.canvas.getBoundingClientRect();
    const scale = this.scene.size[0] / width;
    const point = [(event.clientX - left) * scale, (event.clientY - top) * scale];
    const [x, y] = point;
    const index = this.scene.pointers.findIndex(
      ({ box }) => x >= box[0] && x <= box[2] && y >= box[1] && y <= box[3],
    );
    return { point, index };
  }

  press(event) {
    if (!this.scene || event.button !== 0) return;
    const { point, index } = this.locate(event);
    if (index < 0) return;
    const pointer = this.scene.pointers[index];
    if (!pointer.pen) {
      this.model.send({ type: "pointer", index, points: [point], finished: true });
      return;
    }
    // JupyterLab would take the drag for a selection.
    event.preventDefault();
    this.canvas.setPointerCapture(event.pointerId);
    this.stroke = { ...pointer, index, points: [point], finished: false, reported: Date.now() };
    this.schedule();
  }

  move(event) {
    if (!this.scene) return;
    const { point, index } = this.locate(event);
    this.canvas.style.cursor = index < 0 ? "" : "crosshair";
    this.canvas.title = this.tipAt(point);
    this.mouse = point;
    if (this.hoveredTile()?.tile !== this.magnified?.tile) this.schedule();
    if (!this.stroke || this.stroke.finished) return;
    this.stroke.points.push(point);
    if (Date.now() - this.stroke.reported > STROKE_REPORT_MS) this.report();
    this.schedule();
  }

  tipAt([x, y]) {
    let tip = "";
    let nearest = Infinity;
    for (const [layer, data] of this.frame.filter(([{ kind }]) => kind === "tips")) {
      for (let i = 0; i < layer.items; i++) {
        const distance = Math.hypot(data.x.get(i) - x, data.y.get(i) - y);
        if (distance < Math.min(nearest, layer.reach)) [tip, nearest] = [data.text.get(i), distance];
      }
    }
    return tip;
  }

  release() {
    if (!this.stroke || this.stroke.finished) return;
    this.stroke.finished = true;
    this.report();
  }

  report() {
    const { index, points, finished } = this.stroke;
    this.stroke.reported = Date.now();
    this.model.send({ type: "pointer", index, points: [...points], finished });
  }

  paintInk() {
    if (!this.stroke) return;
    const { box, pen, color, points } = this.stroke;
    const context = this.canvas.getContext("2d");
    context.save();
    clipTo(context, box);
    Object.assign(context, { strokeStyle: color, lineWidth: pen });
    context.stroke(new Path2D(`M${points[0]}L${points}`));
    context.restore();
  }
}
