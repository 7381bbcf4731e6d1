// Python draws; this shows the drawing, reports clicks and keys, and keeps focus.
// The scripts in this folder are joined into one module.
//
//   data-act, data-arg   a click, Enter or Space reports the action and its argument
//   data-text            an input reports its text on Enter or on leaving it
//   data-enter           such an input reports this action too, after its text, on Enter alone;
//                        it also takes the focus from a control that a redraw removes
//   data-arrows          the buttons inside are one tab stop, and arrow keys move among them
//   data-keys            JSON from key names to actions, while focus is anywhere in the widget
//   data-tick            reports "tick" every so many ms, and "pause" once out of focus or sight
//   data-upload          a file input reports its files; data-limit is the most bytes to send
//   data-point           a click reports "x,y", as fractions of the element's size
//
// stored.py reads two more: data-live-only and data-kept.

const CHOSEN = '[aria-pressed="true"]:not(.bitlab-bit)';

function addStyleOnce(css) {
  const id = "bitlab-style";
  const style = document.getElementById(id) ?? document.createElement("style");
  if (style.textContent !== css) {
    document.head.append(Object.assign(style, { id, textContent: css }));
  }
}

function render({ model, el }, views) {
  const shown = new AbortController();
  surviveSlowStart(model);
  keepPictures(model, shown.signal);
  keepChoice(model, shown.signal);
  addStyleOnce(model.get("_style"));
  const root = document.createElement("div");
  root.className = "bitlab-live";
  root.tabIndex = -1;
  el.append(root);

  let unanswered = false;
  function send(action, argument = "", buffers = []) {
    if (root.inert) return;
    unanswered = true;
    model.send({ action, argument: String(argument) }, undefined, buffers);
  }

  watchKernel(model, () => markAsStopped(root), shown.signal);

  const typed = new Map(); // for each box that awaits its answer, the text that it sent
  const clock = runClock(root, views, send);
  function answered({ done }) {
    if (!done) return;
    unanswered = false;
    for (const [box, text] of typed) {
      if (box.dataset.text !== done) continue;
      // The box shows what Python made of the text, even where the drawing has not changed.
      if (box.value === text) box.value = box.defaultValue;
      typed.delete(box);
    }
    clock.answered(done);
  }

  function draw() {
    const hadFocus = root.contains(document.activeElement);
    redraw(root, model.get("_html"));
    if (hadFocus && !root.contains(document.activeElement)) {
      (root.querySelector("[data-enter]") ?? root).focus({ preventScroll: true });
    }
    keepOneTabStop(root);
    clock.wind();
  }

  function activate(control, event) {
    let argument = control.dataset.arg;
    if ("point" in control.dataset && event.type === "click") {
      const box = control.getBoundingClientRect();
      argument = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    }
    send(control.dataset.act, argument);
  }

  // Space and Enter press a button that Tab has just reached. They belong to the game, if it has a
  // use for them, after a click or one of its keys, and on a choice that is already made.
  let playing = false;
  root.addEventListener("focusin", () => (playing = false));

  root.addEventListener("click", (event) => {
    const control = event.target.closest(CONTROLS);
    if (!control) return;
    // Safari does not focus a clicked button.
    (control.closest("button, [tabindex]") ?? root).focus({ preventScroll: true });
    activate(control, event);
    playing = true;
  });

  root.addEventListener("change", async ({ target }) => {
    if (target.dataset.text) {
      typed.set(target, target.value);
      send(target.dataset.text, target.value);
    }
    if (!target.dataset.upload) return;
    const files = [...target.files];
    const fits = files.reduce((sum, file) => sum + file.size, 0) <= Number(target.dataset.limit);
    const buffers = fits ? await Promise.all(files.map((file) => file.arrayBuffer())) : [];
    send(target.dataset.upload, JSON.stringify(files.map((file) => file.name)), buffers);
    target.value = "";
  });

  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    // Saving, Shift+Enter and Escape stay with Lab. Other keys must not reach its shortcuts.
    const forLab = key === "Escape" || (event.shiftKey && key === "Enter");
    if (forLab || event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    if (key === "Enter" && target.dataset.enter && !event.repeat) {
      target.dispatchEvent(new Event("change", { bubbles: true }));
      send(target.dataset.enter);
    }
    if (target.matches("input")) return;
    const keys = JSON.parse(root.querySelector("[data-keys]")?.dataset.keys ?? "{}");
    const action = keys[key.length === 1 ? key.toLowerCase() : key];
    const forGame = action && (playing || target.matches(CHOSEN));
    const presses = target.matches(CONTROLS) && (key === "Enter" || key === " ") && !forGame;
    const next = target.closest("[data-arrows]") && !action && neighbour(target, key);
    if (event.repeat && unanswered && (action || presses)) {
      // A held key waits for Python, as the clock does.
    } else if (presses) activate(target, event);
    else if (action) send(action);
    else if (next) next.focus();
    else return;
    playing ||= Boolean(action) && !presses;
    event.preventDefault();
    keepOneTabStop(root);
  });
  // Firefox clicks a button when Space comes up, even though the key was handled going down.
  root.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());

  model.on("change:_html", draw);
  model.on("msg:custom", answered);
  draw();
  return () => {
    clock.stop();
    shown.abort();
    model.off("change:_html", draw);
    model.off("msg:custom", answered);
  };
}

// Called once for each widget, however many views it has.
export default () => {
  const views = new Set();
  return { render: (context) => render(context, views) };
};
