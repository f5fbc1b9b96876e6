// A panel of words beside the picture.

class Words {
  constructor(parent, look = "") {
    this.box = element("div", `nnlib-panel ${look}`, parent);
    this.text = element("div", "nnlib-words", this.box);
    this.show("");
    new ResizeObserver(() => this.fit()).observe(this.text);
  }

  show(html) {
    if (html === this.html) return;
    this.text.innerHTML = this.html = html;
    this.box.toggleAttribute("hidden", !html);
  }

  // It shrinks only at a new width, or the slider under it would jump away from the pointer.
  fit() {
    const { offsetWidth: width, offsetHeight: height } = this.text;
    if (!width || (width === this.width && height <= this.height)) return;
    Object.assign(this, { width, height });
    this.box.style.minHeight = `${height}px`;
  }
}
