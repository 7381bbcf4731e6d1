// The bar above a notebook: what Python is doing, where the work lives, and the buttons for it.
import { asNotebook } from "./work.js";

const LOADING = "Loading Python. Read on: any cell that you run will start when it is ready.";
const SLOW = "Python is still loading. If that never ends, check your connection and reload.";
const READY = "Your work is saved in this browser only. Download it to keep it or hand it in.";
const NO_FILES =
  "Python cannot read your files in this window, so data and progress will not work. " +
  "Use an https address in a window that is not private, and reload.";
const SLOW_MS = 90_000;

const oldCopy = (name) => `Your old copy is ${name}, under the folder icon at the left.`;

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

export function bar(panel, work, { ask, tell, saveAll }) {
  const { context, sessionContext } = panel;
  const about = context.model.getMetadata("bitlab");
  const lesson = work.lessonOf(about);

  const attempt = (action) => async () => {
    try {
      await saveAll();
      await action();
    } catch (error) {
      tell("That did not work", error.message);
    }
  };
  const button = (label, action) => element("button", { onclick: attempt(action) }, label);

  async function reset() {
    const { path } = context;
    if (!(await ask("Start this lesson afresh?", "Your copy is kept under another name.", "Reset"))) return;
    const kept = await work.reset(path, lesson);
    work.documents.openOrReveal(path);
    tell("The lesson is fresh", oldCopy(kept));
  }

  async function update() {
    const { path } = context;
    const texts = [JSON.stringify((await work.read(path)).content), lesson.file].map((text) => JSON.stringify(text));
    const module = "__import__('importlib').import_module('bitlab.course.in_browser.originals')";
    const merged = JSON.parse(await printedBy(panel, `${module}.print_updated(${texts})`));
    const kept = await work.replace(path, asNotebook(merged.notebook), "update");
    work.documents.openOrReveal(path);
    const moved = `Answers moved: ${merged.answers.join(", ") || "none"}.`;
    const added = merged.new_exercises.length ? ` New exercises: ${merged.new_exercises.join(", ")}.` : "";
    tell("The lesson is up to date", `${moved}${added} ${oldCopy(kept)}`);
  }

  async function upload() {
    const files = [...picker.files];
    picker.value = "";
    const { path } = context;
    const { written, kept } = await work.upload(files);
    work.documents.openOrReveal(written.length === 1 && /\.ipynb$/i.test(written[0]) ? written[0] : path);
    const old = kept.length ? ` What was here is kept as ${kept.join(", ")}.` : "";
    tell("Uploaded", written.length ? `Brought in ${written.join(", ")}.${old}` : "It holds no work that is not here already.");
  }

  function leave(event) {
    event.preventDefault();
    attempt(() => location.assign(work.siteUrl))();
  }

  const picker = element("input", { type: "file", multiple: true, hidden: true, onchange: attempt(upload) });
  const status = element("span", { role: "status" });
  const node = element(
    "div",
    { className: "bitlab-bar" },
    element("a", { href: work.siteUrl, onclick: leave }, "Lessons"),
    status,
    element(
      "div",
      { className: "bitlab-buttons" },
      button("Download", () => work.download(context.path)),
      button("Download all", () => work.downloadAll()),
      element("button", { onclick: () => picker.click() }, "Upload"),
      lesson ? button("Reset", reset) : "",
      picker,
    ),
  );
  if (lesson?.revision > about?.revision && !context.path.includes(".before-")) {
    const offer = "This lesson has a newer revision. Updating keeps your answers.";
    node.append(element("div", { className: "bitlab-newer" }, offer, button("Update", update)));
  }

  let slow;
  function show(state, text) {
    clearTimeout(slow);
    node.dataset.python = state;
    status.textContent = text;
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
