// What the scripts that test a page share.
const expect = (what, actual, wanted) => {
  if (String(actual) !== String(wanted)) throw new Error(`${what}: ${actual}, not ${wanted}`);
};
const press = (element, key) => element.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const subject = (name) => [...document.querySelectorAll(".subject")].find((each) => each.querySelector("h2").textContent.startsWith(`${name} `));

// The first line of the tooltip of each part of a graph.
const shown = (root, selector) => [...root.querySelectorAll(selector + " > title")].map((title) => title.textContent.split("\n")[0]);

async function check(steps) {
  try {
    await steps();
    document.title = "all checks held";
  } catch (error) {
    document.title = error.message;
  }
}
