/// The style sheet of the page. It is compiled in, so that the binary needs no files beside it.
enum PageStyle {
  static let sheet: Markup = """

    :root { color-scheme: light dark; --ink: #1b2129; --soft: #565f6b; --page: #fff; --panel: #f4f6f8; --rule: #d5dae0;
      --good: #0b5fa5; --bad: #c4200c; --warn: #9a6200; --odd: #86198f; }
    @media (prefers-color-scheme: dark) { :root { --ink: #e7ebef; --soft: #a4adb8; --page: #14181d; --panel: #1f252c;
      --rule: #38414b; --good: #7ab8f0; --bad: #ff9483; --warn: #f0bd5c; --odd: #e8a5ef; } }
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
    figure { display: flex; flex-direction: column-reverse; margin: 0 0 1rem; }
    .canvas { background: #fff; border: 1px solid var(--rule); border-radius: 8px; overflow: hidden; }
    .canvas svg { display: block; margin: auto; max-width: 100%; height: auto; max-height: 88vh; overflow: visible; }
    .canvas[tabindex] { cursor: grab; user-select: none; }
    .zoom { margin-bottom: .3rem; }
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

    .covered { --tone: var(--good); } .generated { --tone: var(--warn); } .uncovered, .faint { --tone: var(--soft); }
    .failed { --tone: var(--bad); } .unexpected, .gap { --tone: var(--odd); }
    .bar { display: inline-flex; width: 8rem; height: .7rem; margin-right: .6rem; border: 1px solid var(--soft); }
    .bar .covered { background: var(--tone); }
    .bar .generated { background: repeating-linear-gradient(135deg, var(--tone) 0 2px, transparent 2px 5px); }
    .timeline { margin: .4rem 0; overflow-x: auto; } .timeline svg { display: block; border-radius: 6px; }
    @media (prefers-color-scheme: dark) { .canvas, .timeline svg { filter: invert(.9) hue-rotate(180deg); } }
    .sheet { max-height: 88vh; margin-bottom: 1rem; overflow: auto; }
    .sheet :is(th, td) { padding: 0; border: 1px solid var(--rule); vertical-align: top; font-size: .87rem; }
    .sheet thead th { top: 0; z-index: 1; padding: .15rem .5rem; } .sheet tbody th { left: 0; }
    .sheet th { position: sticky; background: var(--panel); }
    .entry { max-width: 22rem; padding: .15rem .5rem; color: var(--tone, inherit); } div.entry { width: max-content; min-width: calc(100% - 1rem); }
    .entry:not(.plain, .faint, .uncovered) { background: color-mix(in srgb, var(--tone) 13%, transparent); }
    .entry.on-path { outline: 2px solid var(--tone); outline-offset: -2px; }
    [data-key^="s"] { cursor: pointer; } .folded-away { display: none; }
    .search { position: sticky; top: 0; z-index: 2; padding: .5rem 0; background: var(--page); }
    .search input { box-sizing: border-box; width: min(100%, 28rem); padding: .3rem .6rem; font: inherit;
      color: var(--ink); background: var(--page); border: 1px solid var(--soft); border-radius: 6px; }
    ::placeholder { color: var(--soft); }
    .search ul { max-height: 50vh; margin: 0; padding: 0; list-style: none; overflow-y: auto; }
    .search li { margin-top: .2rem; } .subject, .close-view { scroll-margin-top: 3.5rem; }
    .close-view { margin-bottom: 1rem; padding: .2rem .8rem .6rem; border: 1px solid var(--rule); border-radius: 8px; }
    .close-view h4 { margin: .8rem 0 .2rem; } .close-view ul { margin: 0; padding: 0; list-style: none; }
    .close-view li { margin: .4rem 0; padding-left: .6rem; border-left: 3px solid var(--tone); }
    .close-view small { display: block; color: var(--tone); } .close-view code { margin-right: .3rem; }
    @media (max-width: 40rem) { .overview thead { display: none; } .overview tr { display: flex; flex-wrap: wrap; border-bottom: 1px solid var(--rule); }
      .overview :is(th, td) { padding: .1rem .8rem .1rem 0; border: 0; } }

    """
}
