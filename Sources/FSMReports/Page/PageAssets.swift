/// The style sheet and script of the HTML report. They are compiled in, so that the binary needs no
/// files beside it.
enum PageAssets {
  static let style: Markup = """

    :root { color-scheme: light dark; --ink: #1b2129; --soft: #565f6b; --page: #fff; --panel: #f4f6f8; --rule: #d5dae0;
      --good: #0b5fa5; --bad: #c4200c; --warn: #9a6200; }
    @media (prefers-color-scheme: dark) { :root { --ink: #e7ebef; --soft: #a4adb8; --page: #14181d; --panel: #1f252c;
      --rule: #38414b; --good: #7ab8f0; --bad: #ff9483; --warn: #f0bd5c; } }
    body { margin: 0 auto; max-width: 96rem; padding: 1rem 2rem 4rem; font: 15px/1.5 system-ui, sans-serif;
      color: var(--ink); background: var(--page); overflow-wrap: anywhere; }
    h1 { margin: .5rem 0 0; } h2 { margin: 2rem 0 .4rem; } h3 { font-size: 1rem; margin: .6rem 0 .3rem; }
    a { color: var(--good); } header p, .meta { color: var(--soft); margin: 0 0 .6rem; }
    code, pre { font: 13px/1.45 ui-monospace, Menlo, Consolas, monospace; }
    pre { margin: .4rem 0; padding: .6rem .8rem; background: var(--panel); border-radius: 6px; overflow-x: auto; }
    .overview { overflow-x: auto; } table { border-collapse: collapse; overflow-wrap: normal; }
    th, td { text-align: left; padding: .3rem 1.4rem .3rem 0; border-bottom: 1px solid var(--rule); }
    .badge { font-size: .8rem; font-weight: 600; padding: .1rem .55rem; border: 1px solid; border-radius: 1rem; vertical-align: middle; }
    .badge, .tick, .why { color: var(--bad); } .badge.passed, .tick.passed { color: var(--good); }
    .badge.inconclusive, .tick.inconclusive { color: var(--warn); }
    .finding { margin: .8rem 0; padding: 0 1rem .1rem; border-left: 4px solid var(--bad); }
    .finding.warning { border-left: 4px dashed var(--warn); }
    .panes { display: grid; grid-template-columns: minmax(0, 1fr) 26rem; gap: 1.5rem; align-items: start; }
    @media (max-width: 60rem) { .panes { grid-template-columns: minmax(0, 1fr); } body { padding: 1rem; } }
    figure { margin: 0 0 1rem; position: relative; }
    .canvas { background: #fff; border: 1px solid var(--rule); border-radius: 8px; overflow: hidden; }
    .canvas svg { display: block; margin: auto; max-width: 100%; height: auto; max-height: 88vh; overflow: visible; }
    .canvas[tabindex] { cursor: grab; user-select: none; }
    .zoom { position: absolute; top: .5rem; right: .5rem; }
    button { font: inherit; margin-right: .3rem; padding: .1rem .6rem; color: var(--ink); background: var(--panel);
      border: 1px solid var(--rule); border-radius: 6px; cursor: pointer; }
    :focus-visible { outline: 2px solid var(--good); outline-offset: 2px; }
    .lists { max-height: 88vh; overflow-y: auto; padding: 0 .3rem; }
    summary { cursor: pointer; padding: .15rem .3rem; border-radius: 6px; }
    .pick[open] > summary { background: var(--panel); font-weight: 600; }
    ol { margin: .3rem 0; padding-left: 2.6rem; } li[aria-current] { font-weight: 700; color: var(--good); }
    .stepper { margin: .2rem 0 .7rem 1.2rem; }
    .focused :is(.node, .edge, .link):not(.on-path) { opacity: .18; }
    .on-path :is(path, polygon) { stroke-width: 2.2; } .on-path.current :is(path, polygon) { stroke-width: 4; }
    .on-path.current text { font-weight: bold; }

    """

  static let script: Markup = """

    const all = (root, selector) => [...root.querySelectorAll(selector)];
    const keysOf = (elements) => new Set(elements.flatMap((each) => (each.dataset.keys || "").split(" ")));

    function button(parent, text, label, action) {
      const element = Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick: action });
      element.setAttribute("aria-label", label);
      parent.append(element);
    }

    function highlight(section, pick, step) {
      const steps = pick ? all(pick, "li") : [];
      const path = keysOf(pick ? [pick, ...steps] : []);
      const current = keysOf(steps[step] ? [steps[step]] : []);
      for (const item of all(section, "li[aria-current]")) item.removeAttribute("aria-current");
      steps[step]?.setAttribute("aria-current", "step");
      for (const svg of all(section, "svg")) svg.classList.toggle("focused", Boolean(pick));
      for (const part of all(section, "[data-key]")) {
        part.classList.toggle("on-path", path.has(part.dataset.key));
        part.classList.toggle("current", current.has(part.dataset.key));
      }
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
        const stepper = pick.appendChild(Object.assign(document.createElement("div"), { className: "stepper" }));
        button(stepper, "← Back", "Previous step", () => go(step - 1));
        button(stepper, "Next →", "Next step", () => go(step + 1));
        steps.forEach((item, index) => item.addEventListener("click", () => go(index)));
        pick.addEventListener("keydown", (event) => {
          const move = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
          if (move && pick.open) { go(step + move); event.preventDefault(); }
        });
      }
    }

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
      const bar = canvas.parentNode.appendChild(Object.assign(document.createElement("div"), { className: "zoom" }));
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
      canvas.addEventListener("pointerdown", (event) => { grip = at(event); canvas.setPointerCapture(event.pointerId); });
      canvas.addEventListener("pointermove", (event) => { if (grip) pan(grip.x - at(event).x, grip.y - at(event).y); });
      canvas.addEventListener("lostpointercapture", () => { grip = null; });
    }

    """
}
