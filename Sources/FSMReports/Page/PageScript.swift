/// The script of the page. It is compiled in, so that the binary needs no files beside it.
///
/// It puts users' text into the page only as `textContent`.
enum PageScript {
  static let whole: Markup = [basics, paths, zooming, machines, search].joined()

  private static let basics: Markup = """

    const all = (root, selector) => [...root.querySelectorAll(selector)];
    const add = (parent, tag, properties = {}) => parent.appendChild(Object.assign(document.createElement(tag), properties));

    function button(parent, text, label, action) {
      const element = add(parent, "button", { type: "button", textContent: text, onclick: action });
      if (label) element.setAttribute("aria-label", label);
      return element;
    }

    // Dims all of a subject's pictures but the parts with these keys. With no keys, nothing is dimmed.
    function mark(section, keys, current = new Set()) {
      for (const svg of all(section, "svg")) svg.classList.toggle("focused", Boolean(keys));
      for (const part of all(section, "[data-key]")) {
        part.classList.toggle("on-path", Boolean(keys?.has(part.dataset.key)));
        part.classList.toggle("current", current.has(part.dataset.key));
      }
    }

    """

  /// Highlights a scenario, and steps through it.
  private static let paths: Markup = """

    const keysOf = (elements) => new Set(elements.flatMap((each) => (each.dataset.keys || "").split(" ")));

    function highlight(section, pick, step) {
      const steps = pick ? all(pick, "li") : [];
      const path = keysOf(pick ? [pick, ...steps] : []);
      const current = keysOf(steps[step] ? [steps[step]] : []);
      for (const item of all(section, "li[aria-current]")) item.removeAttribute("aria-current");
      steps[step]?.setAttribute("aria-current", "step");
      mark(section, pick && path, current);
    }

    for (const section of all(document, ".subject")) {
      for (const pick of all(section, ".pick")) {
        const steps = all(pick, "li");
        let step = -1;
        const go = (to) => highlight(section, pick, (step = Math.max(0, Math.min(steps.length - 1, to))));
        pick.addEventListener("toggle", () => {
          if (pick.open) for (const other of all(section, ".pick[open]")) other.open = other === pick;
          step = -1;
          highlight(section, section.querySelector(".pick[open]"), step);
        });
        if (!steps.length) continue;
        const stepper = add(pick, "div", { className: "stepper" });
        button(stepper, "← Back", "Previous step", () => go(step - 1));
        button(stepper, "Next →", "Next step", () => go(step + 1));
        steps.forEach((item, index) => item.addEventListener("click", () => go(index)));
        pick.addEventListener("keydown", (event) => {
          const move = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
          if (move && pick.open) { go(step + move); event.preventDefault(); }
        });
      }
    }

    """

  private static let zooming: Markup = """

    // A timeline ends with the step that goes wrong.
    for (const timeline of all(document, ".timeline")) timeline.scrollLeft = timeline.scrollWidth;

    for (const canvas of all(document, ".canvas")) {
      const svg = canvas.querySelector("svg"), box = svg.viewBox.baseVal, whole = svg.getAttribute("viewBox");
      const pan = (x, y) => { box.x += x; box.y += y; };
      const at = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      const reset = () => svg.setAttribute("viewBox", whole);
      const zoom = (factor, centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 }) => {
        pan((centre.x - box.x) * (1 - factor), (centre.y - box.y) * (1 - factor));
        box.width *= factor;
        box.height *= factor;
      };
      const bar = add(canvas.parentNode, "div", { className: "zoom" });
      button(bar, "+", "Zoom in", () => zoom(0.7));
      button(bar, "−", "Zoom out", () => zoom(1 / 0.7));
      button(bar, "Fit", "Show the whole graph", reset);
      canvas.tabIndex = 0;
      canvas.setAttribute("aria-description", "Arrow keys pan, plus and minus zoom, and 0 shows the whole graph");
      canvas.addEventListener("keydown", (event) => {
        const stride = box.width / 10;
        const action = {
          ArrowLeft: () => pan(-stride, 0), ArrowRight: () => pan(stride, 0), ArrowUp: () => pan(0, -stride),
          ArrowDown: () => pan(0, stride), "+": () => zoom(0.7), "=": () => zoom(0.7), "-": () => zoom(1 / 0.7), 0: reset,
        }[event.key];
        if (action && !event.ctrlKey && !event.metaKey) { action(); event.preventDefault(); }
      });
      canvas.addEventListener("wheel", (event) => {
        if (event.ctrlKey || event.metaKey) { zoom(event.deltaY < 0 ? 0.9 : 1 / 0.9, at(event)); event.preventDefault(); }
      }, { passive: false });
      let grip = null;
      canvas.addEventListener("pointerdown", (event) => { grip = { point: at(event), x: event.clientX, y: event.clientY }; });
      canvas.addEventListener("pointermove", (event) => {
        // Until the pointer has really moved, this may be a click on a state.
        const isDrag = grip && event.buttons && Math.hypot(event.clientX - grip.x, event.clientY - grip.y) > 4;
        if (isDrag) canvas.setPointerCapture(event.pointerId);
        if (grip && canvas.hasPointerCapture(event.pointerId)) pan(grip.point.x - at(event).x, grip.point.y - at(event).y);
      });
      canvas.addEventListener("pointerup", () => { grip = null; });
    }

    """
}
