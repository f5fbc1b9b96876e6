// The player shows the frame that its controls point at. It computes nothing.
// player.py puts the other parts in front of this file.

const SLIDERS = [0, 1, 2, 3, 4, 5];

// JupyterLab would take an arrow for "next cell", and "d d" for "delete it". Shift+Enter still runs.
function keepPlainKeys(event) {
  const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
  if (!modified && event.key !== "Escape") event.stopPropagation();
}

// A slider sets index_N when it is let go. Until then, only its handle knows where it stands.
function followHandles(screen) {
  return new MutationObserver((changes) => {
    for (const { target: handle } of changes) {
      const slider = SLIDERS.find((slider) => handle.closest(`.nnlib-index-${slider}`));
      if (slider !== undefined) screen.go(slider, Math.round(handle.getAttribute("aria-valuenow")));
    }
  });
}

export default () => {
  let reel;
  return {
    initialize({ model }) {
      reel = new Reel(model);
    },
    render({ model, el }) {
      const screen = new Screen(model, reel, el);
      for (const slider of SLIDERS) {
        const follow = () => screen.go(slider, model.get(`index_${slider}`));
        model.on(`change:index_${slider}`, follow);
        follow();
      }
      const handles = followHandles(screen);
      reel.addEventListener("change", screen.schedule);
      const observer = new ResizeObserver(() => {
        // By now the player is on the page, inside its lab.
        const lab = el.closest(".nnlib-lab");
        if (lab) {
          lab.addEventListener("keydown", keepPlainKeys);
          handles.observe(lab, { subtree: true, attributeFilter: ["aria-valuenow"] });
        }
        screen.shownWidth = 0;
        screen.schedule();
      });
      observer.observe(el);
      observer.observe(screen.canvas);
      return () => {
        observer.disconnect();
        handles.disconnect();
        reel.removeEventListener("change", screen.schedule);
      };
    },
  };
};
