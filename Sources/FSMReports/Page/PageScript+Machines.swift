extension PageScript {
  /// Close views and folding, from each section's `data-model`.
  static let machines: Markup = """

    class Machine {
      constructor(section) {
        Object.assign(this, JSON.parse(section.dataset.model), { section, folded: new Set() });
        this.transitions.forEach((transition, index) => { transition.key = `i${index}`; });
        this.parents = new Set(this.states.map((state) => state.parent).filter(Boolean));
        this.graph = all(section, ".canvas svg").at(-1);

        section.addEventListener("click", (event) => {
          const key = event.target.closest('[data-key^="s"]')?.dataset.key;
          if (key) this.showState(Number(key.slice(1)));
        });
        const foldable = [...this.parents].filter((state) => this.box(state));
        const bar = all(section, ".zoom").at(-1);
        if (foldable.length) button(bar, "Fold", "Fold or unfold all nested states", () => this.fold(foldable, !this.folded.size));
      }

      lineage(state) { return state === undefined ? [] : [state, ...this.lineage(this.states[state].parent)]; }

      isWithin(state, outer) { return this.lineage(state).includes(outer); }

      // Close views

      showState(state) {
        const { name, parent, details, inherits } = this.states[state];
        const view = this.open(name);
        if (details) add(view, "pre", { textContent: details.join("\\n") });
        if (parent) this.link(add(view, "p", { textContent: "Inside " }), parent);

        if (this.parents.has(state)) {
          const holds = add(view, "p", { textContent: "Holds " });
          this.states.forEach((other, index) => other.parent === state && this.link(holds, index));
          if (this.box(state)) button(view, "Fold or unfold", "", () => this.fold([state], !this.folded.has(state)));
        }

        const outer = this.lineage(state).slice(1);
        const own = this.transitions.filter(({ from }) => from === state);
        const inherited = inherits?.map((index) => this.transitions[index]) ?? this.transitions.filter(({ from }) => outer.includes(from));
        const incoming = this.transitions.filter(({ from, to }) => from !== state && to.includes(state));
        this.list(view, "Its transitions", own, state);
        this.list(view, "From the states round it", inherited);
        this.list(view, "Leading here", incoming, state);
        const row = this.section.querySelector(`.sheet th > [data-key="s${state}"]`)?.closest("tr");
        if (row) button(add(view, "p"), "Other events: its row in the table", "", () => this.showRow(row));
        this.spotlight([...own, ...inherited, ...incoming], [state]);
      }

      showRow(row) {
        row.closest("details")?.setAttribute("open", "");
        row.scrollIntoView({ block: "center" });
        row.closest(".sheet").focus({ preventScroll: true });
      }

      showEvent(name) {
        const transitions = this.transitions.filter(({ event }) => event === name);
        this.list(this.open(name), "Transitions on it", transitions);
        this.spotlight(transitions, []);
      }

      open(title) {
        const opener = this.view ? this.opener : document.activeElement;
        this.view?.remove();
        const view = add(this.section, "div", { className: "close-view", tabIndex: -1 });
        const close = () => { view.remove(); this.view = null; mark(this.section, null); opener?.focus(); };

        view.setAttribute("role", "region");
        view.setAttribute("aria-label", `Close view of ${title}`);
        view.addEventListener("keydown", (event) => event.key === "Escape" && close());
        button(add(view, "h3", { textContent: `${title} ` }), "Close", "", close);
        this.section.querySelector(".lists").prepend(view);
        Object.assign(this, { view, opener });
        return view;
      }

      link(parent, state) {
        if (state === 0) return parent.append(`${this.states[0].name} `);
        button(parent, this.states[state].name, "", () => this.showState(state));
      }

      // The state that the view is about needs no link.
      list(view, title, transitions, here) {
        if (!transitions.length) return;
        add(view, "h4", { textContent: title });
        const list = add(view, "ul");

        for (const { from, to, label, look, tested } of transitions) {
          const item = add(list, "li", { className: look });
          if (from !== here) this.link(item, from);
          add(item, "code", { textContent: label });
          if (from === here || String(to) !== String(here)) {
            item.append(to.length ? "→ " : "stays");
            for (const target of to) this.link(item, target);
          }
          add(item, "small", { textContent: tested });
        }
      }

      spotlight(transitions, centre) {
        const states = [...centre, ...transitions.flatMap(({ from, to }) => [from, ...to])].map((state) => `s${state}`);
        const keys = new Set([...states, ...transitions.map(({ key }) => key)]);
        mark(this.section, keys, new Set(centre.map((state) => `s${state}`)));
        this.view.scrollIntoView({ block: "nearest" });
        this.view.focus({ preventScroll: true });
      }

      // Folding

      // A state's box, if the graph draws its inner states inside it.
      box(state) {
        const group = this.graph.querySelector(`[data-key="s${state}"]`);
        const inner = this.graph.querySelector(`[data-key="s${state + 1}"]`);
        const isRound = group && (!inner || group.getBBox().height > inner.getBBox().height + 20);
        return isRound ? group : null;
      }

      fold(states, isFolded) {
        for (const state of states) this.folded[isFolded ? "add" : "delete"](state);
        const isHidden = (state) => this.lineage(state).slice(1).some((outer) => this.folded.has(outer));

        for (const cover of all(this.graph, ".cover")) cover.remove();
        for (const part of all(this.graph, "[data-key]")) {
          const index = Number(part.dataset.key.slice(1)), transition = this.transitions[index];
          const isInside = (state) => [transition.from, ...transition.to].every((end) => end !== state && this.isWithin(end, state));
          const kind = part.dataset.key[0];
          part.classList.toggle("folded-away", kind === "s" ? isHidden(index) : kind === "i" && [...this.folded].some(isInside));
        }
        for (const state of this.folded) if (!isHidden(state)) this.cover(state);
      }

      // A copy of the box lies on top, so that arrows from outside end at its border.
      cover(state) {
        const group = this.graph.querySelector(`[data-key="s${state}"]`), { x, y, width, height } = group.getBBox();
        const cover = group.parentNode.appendChild(group.cloneNode(true));
        const count = this.states.filter((_, other) => other !== state && this.isWithin(other, state)).length;
        const text = cover.appendChild(cover.querySelector("text").cloneNode());

        cover.classList.add("cover");
        text.textContent = `${count} folded`;
        for (const [name, value] of Object.entries({ x: x + width / 2, y: y + height / 2, "text-anchor": "middle" })) text.setAttribute(name, value);
      }
    }

    const machines = all(document, "[data-model]").map((section) => new Machine(section));

    """

  /// A box that finds the states and events of every machine.
  static let search: Markup = """

    if (machines.length) {
      const mostShown = 50;
      const form = add(document.body, "form", { className: "search", role: "search" });
      const input = add(form, "input", { type: "search", placeholder: "Find a state or an event  ( / )", ariaLabel: "Find a state or an event" });
      const results = add(form, "ul", { ariaLive: "polite" });
      document.querySelector("header").after(form);

      const entries = machines.flatMap((machine) => [
        ...machine.states.map(({ name }, state) => ({ name, kind: `state of ${machine.name}`, show: () => machine.showState(state) })).slice(1),
        ...[...new Set(machine.transitions.map(({ event }) => event))]
          .map((name) => ({ name, kind: `event of ${machine.name}`, show: () => machine.showEvent(name) })),
      ]);

      input.addEventListener("input", () => {
        const wanted = input.value.trim().toLowerCase();
        const found = wanted ? entries.filter(({ name }) => name.toLowerCase().includes(wanted)) : [];
        found.sort((one, other) => one.name.length - other.name.length);

        results.replaceChildren();
        for (const { name, kind, show } of found.slice(0, mostShown)) {
          const item = add(results, "li");
          button(item, name, "", () => { results.replaceChildren(); input.focus(); show(); });
          item.append(kind);
        }
        if (found.length > mostShown) add(results, "li", { textContent: `… and ${found.length - mostShown} more` });
        if (wanted && !found.length) add(results, "li", { textContent: "No state or event has that in its name." });
      });
      form.addEventListener("submit", (event) => { event.preventDefault(); results.querySelector("button")?.click(); });
      document.addEventListener("keydown", (event) => {
        if (event.key === "/" && event.target !== input) { input.select(); input.focus(); event.preventDefault(); }
      });
    }

    """
}
