// Returns each label of the page's pictures that lies on another, or that an arrow crosses.
function hiddenLabels() {
  // A line's box has room above and below its letters.
  const inkOf = (text) => {
    const { x, y, width, height } = text.getBBox();
    return { left: x + 1, right: x + width - 1, top: y + height * 0.2, bottom: y + height * 0.8, text: text.textContent };
  };
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const holds = (box, { x, y }) => box.left < x && x < box.right && box.top < y && y < box.bottom;
  const pointsOf = (line) =>
    Array.from({ length: Math.ceil(line.getTotalLength() / 3) }, (_, step) => line.getPointAtLength(step * 3));

  return [...document.querySelectorAll("svg")].flatMap((svg) => {
    const name = svg.querySelector("title").textContent;
    const labels = [...svg.querySelectorAll("text")].filter((text) => text.textContent.trim()).map(inkOf);
    const lines = [...svg.querySelectorAll(":is(.edge, .link) :is(path, polygon)")];
    const points = [...new Map(lines.map((line) => [line.outerHTML, line])).values()].flatMap(pointsOf);

    return labels.flatMap((label, index) => [
      ...labels.slice(index + 1).filter((other) => overlap(label, other)).map((other) => `${name}: ${label.text} lies on ${other.text}`),
      ...(points.some((point) => holds(label, point)) ? [`${name}: an arrow crosses ${label.text}`] : []),
    ]);
  });
}

check(() => {
  expect("there are pictures", document.querySelectorAll("svg").length > 60, true);
  expect("hidden labels", hiddenLabels(), []);

  document.body.innerHTML = `<svg><title>faulty</title><g class="edge"><path d="M0,15 L90,15"/></g>
    <text x="9" y="20">one</text><text x="9" y="60">two</text><text x="12" y="62">three</text></svg>`;
  expect("in a faulty picture", hiddenLabels(), ["faulty: an arrow crosses one", "faulty: two lies on three"]);
});
