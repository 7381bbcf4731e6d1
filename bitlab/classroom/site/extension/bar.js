// The bar above a notebook: what Python is doing, where the work lives, and the buttons for it.
import { onScreen } from "./editing.js";
import { WHERE_KEPT, asNotebook } from "./files.js";

const LOADING = "Loading Python. Read on: any cell that you run will start when it is ready.";
const SLOW = "Python is still loading. If that never ends, check your connection and reload.";
const READY = "Your work is saved in this browser only. Download it to keep it or hand it in.";
const NO_FILES =
  "Python cannot read your files in this window, so data and progress will not work. " +
  "Use an https address in a window that is not private, and reload.";
const SLOW_MS = 90_000;

const oldCopies = (names) => `What was here is kept as ${names.join(", ")}, ${WHERE_KEPT}.`;

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

// What some Python prints, without a trace in the notebook.
async function printedBy(panel, code) {
  await panel.sessionContext.ready;
  const kernel = panel.sessionContext.session?.kernel;
  if (!kernel) throw Error("This needs Python, which is not running. Reload the page.");
  const request = kernel.requestExecute({ code, silent: true, store_history: false });
  let printed = "";
  request.onIOPub = ({ content }) => void (printed += content.name === "stdout" ? content.text : "");
  const { content } = await request.done;
  if (content.status !== "ok") throw Error(`Nothing was changed: ${content.evalue}`);
  return printed;
}

function lessonsLink(work, tell) {
  async function leave(event) {
    event.preventDefault();
    await work.editing.saveAll().then(
      () => location.assign(work.siteUrl),
      (error) => tell("Your work could not be saved", error.message),
    );
  }
  return element("a", { href: work.siteUrl, onclick: leave }, "Lessons");
}

// For whatever is not a notebook, such as the launcher that Lab shows when all else is closed.
export const plainBar = (work, tell) => element("div", { className: "bitlab-bar" }, lessonsLink(work, tell));

// What takes the place of a file that another tab has opened.
export const movedNotice = (path, reopen) =>
  element(
    "div",
    { className: "bitlab-moved" },
    element("p", {}, `Another tab is using ${path}, so it has been saved and closed here.`),
    element("button", { onclick: reopen }, "Continue here"),
  );

export function bar(panel, work, { ask, tell }) {
  const { context, sessionContext } = panel;
  const about = context.model.getMetadata("bitlab");
  const lesson = work.lessonOf(about);

  const attempt = (action) => async () => {
    try {
      await action();
    } catch (error) {
      tell("That did not work", error.message);
    }
  };
  // For an action that may replace this notebook. What was typed meanwhile would be left behind.
  const replacing = (action) => async () => {
    panel.content.node.inert = true;
    try {
      await work.editing.saveAll();
      await action(context.path);
    } finally {
      panel.content.node.inert = false;
    }
  };
  const button = (label, action) => element("button", { onclick: attempt(action) }, label);

  async function reset(path) {
    if (!(await ask("Start this lesson afresh?", "Your copy is kept under another name.", "Reset"))) return;
    const kept = await work.reset(path, lesson);
    work.documents.openOrReveal(path);
    tell("The lesson is fresh", oldCopies(kept));
  }

  async function update(path) {
    const texts = [JSON.stringify(onScreen(context).content), lesson.file].map((text) => JSON.stringify(text));
    const module = "__import__('importlib').import_module('bitlab.course.in_browser.originals')";
    const merged = JSON.parse(await printedBy(panel, `${module}.print_updated(${texts})`));
    const kept = await work.replace(path, asNotebook(merged.notebook), "update");
    work.documents.openOrReveal(path);
    const moved = `Answers moved: ${merged.answers.join(", ") || "none"}.`;
    const added = merged.new_exercises.length ? ` New exercises: ${merged.new_exercises.join(", ")}.` : "";
    tell("The lesson is up to date", `${moved}${added} ${oldCopies([kept])}`);
  }

  async function upload(path) {
    const files = [...picker.files];
    picker.value = "";
    const { written, kept } = await work.upload(files);
    work.documents.openOrReveal(written.length === 1 && /\.ipynb$/i.test(written[0]) ? written[0] : path);
    const old = kept.length ? ` ${oldCopies(kept)}` : "";
    tell("Uploaded", written.length ? `Brought in ${written.join(", ")}.${old}` : "It holds no work that is not here already.");
  }

  // On a phone, the status and the buttons are folded away behind this one.
  const unfold = button("Your work", () => unfold.setAttribute("aria-expanded", node.classList.toggle("is-unfolded")));
  unfold.setAttribute("aria-expanded", false);
  const picker = element("input", { type: "file", multiple: true, hidden: true, onchange: attempt(replacing(upload)) });
  const status = element("span", { role: "status" });
  const node = element(
    "div",
    { className: "bitlab-bar" },
    lessonsLink(work, tell),
    element("span", { className: "bitlab-loading" }, "Loading Python"),
    unfold,
    status,
    element(
      "div",
      { className: "bitlab-buttons" },
      button("Download", () => work.download(context)),
      button("Download all", () => work.downloadAll()),
      element("button", { onclick: () => picker.click() }, "Upload"),
      lesson ? button("Reset", replacing(reset)) : "",
      picker,
    ),
  );
  if (lesson?.revision > about?.revision && !context.path.includes(".before-")) {
    const offer = "This lesson has a newer revision. Updating keeps your answers.";
    node.append(element("div", { className: "bitlab-newer" }, offer, button("Update", replacing(update))));
  }

  let slow;
  function show(state, text) {
    clearTimeout(slow);
    node.dataset.python = state;
    status.textContent = text;
    status.classList.toggle("is-warning", text === SLOW || text === NO_FILES);
  }
  async function awaitPython() {
    show("loading", LOADING);
    slow = setTimeout(() => show("loading", SLOW), SLOW_MS);
    await sessionContext.ready;
    const hasFiles = await printedBy(panel, "print(__import__('os').path.isdir('/drive'))");
    show("ready", hasFiles.trim() === "True" ? READY : NO_FILES);
  }
  const watch = () => awaitPython().catch(() => {}); // a restart cuts it short, and watches anew
  sessionContext.connectionStatusChanged.connect((_, now) => now === "connected" && watch());
  watch();
  return node;
}
