// The learner's files in this browser's storage, which all of the site's tabs share.
// As in course/writing.py, a file that is replaced is first kept under another name.
const WIDGET = "application/vnd.jupyter.widget-view+json";
const RUN_THIS_CELL = "<p>▶ Run this cell to show its control.</p>";
const DESKTOP_KERNEL = { name: "python3", display_name: "Python 3 (ipykernel)", language: "python" };

export const WHERE_KEPT = "under the folder icon at the left";

// What course/stored.py does on the desktop: a live widget would reopen as "model not found".
export function forStoring(live) {
  const notebook = structuredClone(live);
  delete notebook.metadata.widgets;
  notebook.metadata.kernelspec = DESKTOP_KERNEL;
  for (const { data } of notebook.cells.flatMap((cell) => cell.outputs ?? [])) {
    if (data?.[WIDGET]) {
      delete data[WIDGET];
      data["text/html"] ??= RUN_THIS_CELL;
    }
  }
  return notebook;
}

export const asNotebook = (content) => ({ type: "notebook", format: "json", content });

export function asBytes({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (c) => c.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? `${JSON.stringify(content, null, 1)}\n` : content);
}

export const cellsOf = (model) => model.content.cells.map((cell) => [cell.source].flat().join(""));
const workIn = (model) => JSON.stringify([cellsOf(model), model.content.metadata.bitlab?.choices]);
export const sameBytes = (a, b) => indexedDB.cmp(asBytes(a), asBytes(b)) === 0;
export const sameWork = (a, b) => (a.content.cells && b.content.cells ? workIn(a) === workIn(b) : sameBytes(a, b));

export class Files {
  #lastJob = Promise.resolve();

  constructor(contents, siteUrl) {
    Object.assign(this, { contents, siteUrl });
  }

  read = (path) => this.contents.get(path, { content: true });

  // A file's type and dates, or null. Any other failure must not pass for "there is no such file".
  about = (path) =>
    this.contents.get(path, { content: false }).catch((error) => {
      if (error.response?.status !== 404) throw error;
      return null;
    });

  find = async (path) => (await this.about(path)) && this.read(path);

  async *paths(folder = "") {
    for (const { path, type } of (await this.read(folder)).content) {
      if (type === "directory") yield* this.paths(path);
      else yield path;
    }
  }

  // Run a job that reads a file and then writes it, with no other such job in between.
  // Browsers offer locks across tabs only over https.
  inTurn(path, job) {
    const run = () => navigator.locks?.request(this.siteUrl + path, job) ?? job();
    return (this.#lastJob = this.#lastJob.then(run, run));
  }

  async write(path, { type, format, content }) {
    const parts = path.split("/");
    for (let depth = 1; depth < parts.length; depth++) {
      const folder = parts.slice(0, depth).join("/");
      if (!(await this.about(folder))) await this.contents.save(folder, { type: "directory" });
    }
    await this.contents.save(path, { type, format, content });
  }

  // Store a version of a file under a new name, and return the name.
  // course/writing.py must know each label, or the copy would count as the learner's current work.
  async keep(path, model, label) {
    for (let n = 1; ; n++) {
      const name = path.replace(/(\.[^./]*)?$/, `.before-${label}${n > 1 ? `-${n}` : ""}$1`);
      if (await this.about(name)) continue;
      await this.write(name, model);
      return name;
    }
  }
}
