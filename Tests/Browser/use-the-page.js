(async () => {
  const shown = (selector) => [...document.querySelectorAll(selector + " > title")].map((title) => title.textContent.split("\n")[0]);
  const expect = (what, actual, wanted) => {
    if (String(actual) !== String(wanted)) throw new Error(`${what}: ${actual}, not ${wanted}`);
  };
  const choose = (name) => new Promise((done) => {
    const summary = [...document.querySelectorAll("summary")].find((each) => each.textContent.includes(name));
    summary.parentNode.addEventListener("toggle", () => setTimeout(() => done(summary), 50), { once: true });
    summary.click();
  });
  const press = (element, key) => element.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  try {
    expect("highlighted at first", shown(".on-path"), []);
    await choose("email signup reaches home");
    const summary = await choose("login reaches home");
    expect("the path", shown(".edge.on-path").sort(), [
      "accountLogin -> emailLogin on loginWithEmail", "emailLogin -> home on loggedIn", "root -> accountLogin on showLogin"]);
    expect("the rest is dimmed", getComputedStyle(document.querySelector(".edge:not(.on-path)")).opacity < 0.5, true);
    press(summary, "ArrowRight");
    press(summary, "ArrowRight");
    expect("the first step", shown(".edge.current"), ["root -> accountLogin on showLogin"]);
    const canvas = document.querySelector(".canvas"), box = canvas.querySelector("svg").viewBox.baseVal, width = box.width;
    press(canvas, "+");
    expect("zoomed in", box.width < width, true);
    press(canvas, "0");
    expect("fitted again", box.width, width);
    document.title = "all checks held";
  } catch (error) {
    document.title = error.message;
  }
})();
