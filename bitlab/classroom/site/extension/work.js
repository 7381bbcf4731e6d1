// The learner's files in this browser: saving, downloading, uploading and replacing them.
// As in course/folder.py, a file that is replaced is first kept under another name.
const WIDGET = "application/vnd.jupyter.widget-view+json";
const RUN_THIS_CELL = "<p>▶ Run this cell to show its control.</p>";
const DESKTOP_KERNEL = { name: "python3", display_name: "Python 3 (ipykernel)", language: "python" };
const MAX_BYTES = 100e6;

const isNotebook = (path) => /\.ipynb$/i.test(path);
const encode = (text) => new TextEncoder().encode(text);
const cellsOf = (model) => model.content.cells.map((cell) => [cell.source].flat().join(""));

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

function asBytes({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (c) => c.charCodeAt(0));
  return encode(format === "json" ? `${JSON.stringify(content, null, 1)}\n` : content);
}

const sameBytes = (a, b) => indexedDB.cmp(asBytes(a), asBytes(b)) === 0;
const workIn = (model) => JSON.stringify([cellsOf(model), model.content.metadata.bitlab?.choices]);
const sameWork = (a, b) => (a.content.cells && b.content.cells ? workIn(a) === workIn(b) : sameBytes(a, b));

export const asNotebook = (content) => ({ type: "notebook", format: "json", content });

function asModel(name, bytes) {
  if (!isNotebook(name)) {
    const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    return { type: "file", format: "base64", content: btoa(binary) };
  }
  try {
    const model = asNotebook(JSON.parse(new TextDecoder().decode(bytes)));
    forStoring(model.content); // throws unless it has a notebook's parts
    return model;
  } catch {
    throw Error(`${name} is damaged, cut short or not a notebook.`);
  }
}

function offer(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

// The files in an upload, by their paths in the course.
async function unpack(file) {
  const tooBig = Error(`${file.name} holds over ${MAX_BYTES / 1e6} MB.`);
  if (file.size > MAX_BYTES) throw tooBig;
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!/\.zip$/i.test(file.name)) return [[file.name, bytes]];
  const { unzipSync } = await import("./fflate.js");
  let size = 0;
  const filter = ({ name, originalSize }) =>
    !/(^|\/)(\.|__MACOSX|$)/.test(name) && (size += originalSize) <= MAX_BYTES;
  let files;
  try {
    files = Object.entries(unzipSync(bytes, { filter }));
  } catch {
    throw Error(`${file.name} is damaged, cut short or not a zip.`);
  }
  if (size > MAX_BYTES) throw tooBig;
  const folders = files.filter(([name]) => isNotebook(name)).map(([name]) => name.replace(/[^/]*$/, ""));
  if (!folders.length) throw Error(`${file.name} holds no notebook.`);
  const [top] = folders.sort((a, b) => a.length - b.length);
  return files.map(([name, held]) => [name.startsWith(top) ? name.slice(top.length) : name, held]);
}

export class Work {
  constructor(documents, course, siteUrl) {
    Object.assign(this, { documents, course, siteUrl, contents: documents.services.contents });
  }

  read = (path) => this.contents.get(path, { content: true });
  find = (path) => this.read(path).catch(() => null);

  // The lesson that a notebook's metadata names. Another course may use the same number.
  lessonOf(about) {
    if ((about?.course ?? "bitlab") !== this.course.title) return undefined;
    return this.course.lessons.find(({ id }) => id === about?.lesson);
  }

  // The site's own copy, which a saved one hides from Lab.
  async original(path) {
    const address = new URL(`files/${path.split("/").map(encodeURIComponent).join("/")}`, this.siteUrl);
    const response = await fetch(address, { cache: "no-cache" }).catch(() => null);
    if (!response?.ok) throw Error(`${path} could not be fetched from the site. Are you online?`);
    return asModel(path, new Uint8Array(await response.arrayBuffer()));
  }

  async *paths(folder = "") {
    for (const { path, type } of (await this.read(folder)).content) {
      if (type === "directory") yield* this.paths(path);
      else yield path;
    }
  }

  async download(path) {
    offer(path.split("/").at(-1), asBytes(await this.read(path)));
  }

  async downloadAll() {
    const { zipSync } = await import("./fflate.js");
    const files = {};
    for await (const path of this.paths()) files[path] = asBytes(await this.read(path));
    offer("bitlab-course.zip", zipSync(files));
  }

  // Write a file. Returns the name that the old one is kept under, if there was one.
  async replace(path, model, label) {
    const old = await this.find(path);
    let kept = null;
    for (let n = 1; old && (!kept || (await this.find(kept))); n++) {
      kept = path.replace(/(\.[^./]*)?$/, `.before-${label}${n > 1 ? `-${n}` : ""}$1`);
    }
    if (old) await this.contents.save(kept, { type: old.type, format: old.format, content: old.content });
    await this.write(path, model);
    return kept;
  }

  async write(path, model) {
    const parts = path.split("/");
    for (let depth = 1; depth < parts.length; depth++) {
      const folder = parts.slice(0, depth).join("/");
      if (!(await this.find(folder))) await this.contents.save(folder, { type: "directory" });
    }
    // An open copy would save itself over the new one, and its Python holds the old answers.
    const open = this.documents.findWidget(path, null)?.context;
    if (open) {
      await open.sessionContext.shutdown();
      open.model.dirty = false;
      await this.documents.closeFile(path);
    }
    await this.contents.save(path, model);
  }

  // Restore a lesson, and any of the data that it names.
  async reset(path, lesson) {
    const fresh = await this.original(lesson.file);
    const named = cellsOf(fresh).join("\n").match(/\bdata\/\w+/g) ?? [];
    for await (const data of this.paths()) {
      if (!named.some((start) => data.startsWith(start))) continue;
      const shipped = await this.original(data).catch(() => null); // or it is the learner's own
      if (shipped && !sameBytes(shipped, await this.read(data))) await this.replace(data, shipped, "reset");
    }
    return this.replace(path, fresh, "reset");
  }

  // Nothing is written unless every file can be read. Returns the paths written and those kept.
  async upload(files) {
    const unpacked = (await Promise.all(files.map(unpack))).flat();
    const models = new Map(unpacked.map(([name, bytes]) => [name, asModel(name, bytes)]));
    const [written, kept] = [[], []];
    for (const [name, model] of models) {
      // A lesson that was downloaded twice is called "02_save_file (1).ipynb".
      const file = this.lessonOf(model.content.metadata?.bitlab)?.file;
      const path = file && !models.has(file) && !name.includes(".before-") ? file : name;
      const [here, shipped] = [await this.find(path), await this.original(path).catch(() => null)];
      // Neither an untouched lesson nor an old copy of the course's exercises may hide what is here.
      if (shipped && (path.startsWith("exercises/") || sameWork(model, shipped))) continue;
      if (here && sameBytes(model, here)) continue;
      written.push(path);
      if (here && !(shipped && sameWork(here, shipped))) kept.push(await this.replace(path, model, "upload"));
      else await this.write(path, model);
    }
    return { written, kept };
  }
}
