// Search, close views and folding, in a narrow window.
check(() => {
  const texts = (root, selector) => [...root.querySelectorAll(selector)].map((each) => each.textContent.trim());
  const click = (element) => element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  const named = (root, text) => [...root.querySelectorAll("button")].find((each) => each.textContent === text);
  const box = document.querySelector(".search input");
  const type = (text) => { box.value = text; box.dispatchEvent(new Event("input")); };
  const view = (section) => section.querySelector(".close-view");

  const signup = subject("Signup");
  press(document.body, "/");
  expect("the slash leads to the box", document.activeElement === box, true);
  type("EMAILLOG");
  expect("found", texts(document, ".search li"), ["emailLoginstate of Signup"]);
  box.form.requestSubmit();
  expect("the view has the focus", document.activeElement === view(signup), true);
  expect("its transitions", texts(view(signup), "code"), ["loggedIn", "forgotPassword", "back", "loginWithEmail", "resetLinkSent"]);
  expect("in the graph", shown(signup, ".node.current"), ["emailLogin"]);

  named(view(signup), "home").click();
  expect("a neighbour", texts(signup, ".close-view h3"), ["home Close"]);
  press(view(signup), "Escape");
  expect("closed", [view(signup), shown(signup, ".on-path").length, document.activeElement === box], [null, 0, true]);

  type("resendCode");
  box.form.requestSubmit();
  expect("an event", shown(signup, ".edge.on-path"), ["confirmSMS -> self on resendCode"]);
  type("no such thing");
  expect("nothing found", texts(document, ".search li"), ["No state or event has that in its name."]);

  const session = subject("Session");
  const visible = (selector) => shown(session, `${selector}:not(.folded-away, .cover)`).sort();
  click(session.querySelector('svg [data-key="s2"]'));
  expect("a click on a state", texts(session, ".close-view h3"), ["signedIn Close"]);
  named(view(session), "Fold or unfold").click();
  expect("folded states", visible(".node"), ["signedIn", "signedOut"]);
  expect("folded arrows", visible(".edge"), ["signedIn -> signedOut on signOut", "signedOut -> signedIn on signIn"]);
  expect("the cover", texts(session, ".cover text").at(-1), "3 folded");
  named(session, "Fold").click();
  expect("unfolded", [visible(".node").length, texts(session, ".cover").length], [5, 0]);

  const odd = subject("<\/script><b>");
  type("<img");
  box.form.requestSubmit();
  expect("names stay text", texts(view(odd), "h3, code"), ["<img src=x onerror=alert(1)> Close", "<i>go</i>", "back"]);
  expect("and make no elements", document.querySelectorAll("img, b, :not(.bar) > i").length, 0);
  expect("nothing sticks out", document.documentElement.scrollWidth <= window.innerWidth, true);
});
