// What the bar's buttons do to the learner's files: download, upload, reset and replace them.
import { onScreen } from "./editing.js";
import { asBytes, asNotebook, cellsOf, forStoring, sameBytes, sameWork } from "./files.js";

const MAX_BYTES = 100e6;

const isNotebook = (path) => /\.ipynb$/i.test(path);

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
  constructor(documents, course, files, editing) {
    Object.assign(this, { documents, course, files, editing, siteUrl: files.siteUrl });
  }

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

  // Downloads do not wait for a save, so they still work when the browser's storage is full.
  download(context) {
    offer(context.path.split("/").at(-1), asBytes(onScreen(context)));
  }

  async downloadAll() {
    const { zipSync } = await import("./fflate.js");
    const models = new Map();
    for await (const path of this.files.paths()) models.set(path, await this.files.read(path));
    const entries = [...models, ...this.editing.shown()].map(([path, model]) => [path, asBytes(model)]);
    offer("bitlab-course.zip", zipSync(Object.fromEntries(entries)));
  }

  // Write a file, and return the name that the old one is kept under.
  // None is kept if there was none, or if it holds only the same work as `untouched`.
  async replace(path, model, label, untouched = null) {
    await this.editing.closeEverywhere(path);
    return this.files.inTurn(path, async () => {
      const old = await this.files.find(path);
      const hasWork = old && !(untouched && sameWork(old, untouched));
      const kept = hasWork ? await this.files.keep(path, old, label) : null;
      await this.files.write(path, model);
      return kept;
    });
  }

  // Restore a lesson, and any of the data that it names. Returns the names of the old copies.
  async reset(path, lesson) {
    const fresh = await this.original(lesson.file);
    const named = cellsOf(fresh).join("\n").match(/\bdata\/\w+/g) ?? [];
    const kept = [];
    for await (const data of this.files.paths()) {
      if (!named.some((start) => data.startsWith(start))) continue;
      const shipped = await this.original(data).catch(() => null); // or it is the learner's own
      if (!shipped || sameBytes(shipped, await this.files.read(data))) continue;
      kept.push(await this.replace(data, shipped, "reset"));
    }
    return [await this.replace(path, fresh, "reset"), ...kept];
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
      const [here, shipped] = [await this.files.find(path), await this.original(path).catch(() => null)];
      // Neither an untouched lesson nor an old copy of the course's exercises may hide what is here.
      if (shipped && (path.startsWith("exercises/") || sameWork(model, shipped))) continue;
      if (here && sameBytes(model, here)) continue;
      written.push(path);
      kept.push(await this.replace(path, model, "upload", shipped));
    }
    return { written, kept: kept.filter(Boolean) };
  }
}
