// The files that are open in this tab. Two rules stop two tabs from losing each other's work:
// 1. A file is open in one tab only. When another tab opens it, this one saves it and closes it.
// 2. A save never writes over work that this tab has not seen. If this tab has no changes of its
//    own, it loads that work. Otherwise one of the two versions is kept as a copy.
// The second is for when the first comes too late, as in a tab that the browser has put to sleep.
import { asNotebook, forStoring, sameWork } from "./files.js";

const LABEL = "other-tab";

export function onScreen({ model }) {
  if (model.cells) return asNotebook(forStoring(model.toJSON()));
  return { type: "file", format: "text", content: model.toString() };
}

export class Editing {
  #saved = new Map(); // each of Lab's document contexts, and its content when last read or saved
  #closing = new WeakSet();

  // `onMoved(path)`: a file has gone to another tab. `onKept(name)`: rule 2 has made a copy.
  constructor(documents, files, { onMoved, onKept }) {
    Object.assign(this, { documents, files, onMoved, onKept });
    this.otherTabs = new BroadcastChannel(files.siteUrl);
    this.otherTabs.onmessage = ({ data: { wanted, closed } }) => {
      if (wanted) this.#handOver(wanted);
      // That tab may have saved the file after this one read it. A save finds that out.
      else this.#contextsOf(closed).forEach((context) => context.save());
    };
  }

  async add(context) {
    await context.ready;
    // Lab cannot edit a file that it reads as base64, such as a picture.
    if (this.#saved.has(context) || context.contentsModel.format === "base64") return;
    this.#saved.set(context, onScreen(context));
    context.disposed.connect(() => this.#saved.delete(context));
    const save = context.save.bind(context);
    context.save = () => this.files.inTurn(context.path, () => this.#save(context, save));
    this.otherTabs.postMessage({ wanted: context.path });
  }

  // The path and content of each open notebook, and of any other file with unsaved changes.
  shown = () =>
    this.#contexts.filter(({ model }) => model.cells || model.dirty).map((context) => [context.path, onScreen(context)]);

  saveAll = () => Promise.all(this.#contexts.map((context) => context.model.dirty && context.save()));

  // Save and close a file, in every tab.
  async closeEverywhere(path) {
    this.otherTabs.postMessage({ wanted: path });
    await this.#close(path);
  }

  get #contexts() {
    return [...this.#saved.keys()];
  }

  #contextsOf = (path) => this.#contexts.filter((context) => context.path === path);
  #isEdited = (context) => !context.isDisposed && !sameWork(onScreen(context), this.#saved.get(context));

  // The stored file, if something else has put different work in it.
  async #unseenWork(context) {
    const about = await this.files.about(context.path);
    if (!about || context.isDisposed || about.last_modified === context.contentsModel.last_modified) return null;
    const known = [this.#saved.get(context), onScreen(context)];
    const stored = await this.files.read(context.path);
    return known.some((version) => sameWork(version, stored)) ? null : stored;
  }

  async #save(context, save) {
    const unseen = await this.#unseenWork(context);
    if (context.isDisposed) return;
    const keep = async (version) => this.onKept(await this.files.keep(context.path, version, LABEL));
    let shown = onScreen(context);
    if (unseen && this.#closing.has(context)) {
      // The tab where the file stays open has its version under the file's own name.
      if (this.#isEdited(context)) await keep(shown);
    } else if (unseen && !this.#isEdited(context)) {
      await context.revert();
      shown = onScreen(context);
    } else {
      if (unseen) await keep(unseen);
      await save();
    }
    if (!context.isDisposed) this.#saved.set(context, shown);
  }

  async #close(path) {
    for (const context of this.#contextsOf(path)) {
      this.#closing.add(context);
      await context.sessionContext.shutdown(); // its Python holds the old answers
      if (context.model.dirty) await context.save();
      while (this.#isEdited(context)) await context.save(); // typed during the last save
      context.model.dirty = false; // or Lab would ask whether to save it
    }
    await this.documents.closeFile(path);
  }

  async #handOver(path) {
    if (!this.#contextsOf(path).length) return;
    await this.#close(path);
    this.otherTabs.postMessage({ closed: path });
    this.onMoved(path);
  }
}
