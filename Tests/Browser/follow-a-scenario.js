check(async () => {
  const signup = subject("Signup");
  const choose = (name) => new Promise((done) => {
    const summary = [...signup.querySelectorAll("summary")].find((each) => each.textContent.includes(name));
    summary.parentNode.addEventListener("toggle", () => setTimeout(() => done(summary), 50), { once: true });
    summary.click();
  });

  expect("highlighted at first", shown(signup, ".on-path"), []);
  await choose("email signup reaches home");
  const summary = await choose("login reaches home");
  expect("the path", shown(signup, ".edge.on-path").sort(), [
    "accountLogin -> emailLogin on loginWithEmail", "emailLogin -> home on loggedIn", "root -> accountLogin on showLogin"]);
  expect("the rest is dimmed", getComputedStyle(signup.querySelector(".edge:not(.on-path)")).opacity < 0.5, true);

  press(summary, "ArrowRight");
  press(summary, "ArrowRight");
  expect("the first step", shown(signup, ".edge.current"), ["root -> accountLogin on showLogin"]);

  const canvas = signup.querySelector(".canvas"), box = canvas.querySelector("svg").viewBox.baseVal, width = box.width;
  press(canvas, "+");
  expect("zoomed in", box.width < width, true);
  press(canvas, "0");
  expect("fitted again", box.width, width);
});
