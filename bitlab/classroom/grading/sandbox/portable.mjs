// Starts Pyodide under Deno. Python gets a copy in memory of the current folder, and can only read
// its packages and bitlab. Requests and replies go through standard input and output.
import { pathToFileURL } from "node:url";

const [runtime, bitlab, exercises, environment, code] = Deno.args;
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
const pyodide = await loadPyodide({
  indexURL: `${runtime}/`,
  env: { ...JSON.parse(environment), HOME: "/work" },
});

function copy(from, to) {
  pyodide.FS.mkdirTree(to);
  for (const { name, isDirectory } of Deno.readDirSync(from)) {
    if (name === ".deno") continue;
    if (isDirectory) copy(`${from}/${name}`, `${to}/${name}`);
    else pyodide.FS.writeFile(`${to}/${name}`, Deno.readFileSync(`${from}/${name}`));
  }
}
copy(".", "/work");
pyodide.mountNodeFS("/packages", `${runtime}/packages`);
pyodide.mountNodeFS("/ours/bitlab", bitlab);
pyodide.mountNodeFS("/ours/notebooks/exercises", exercises); // where a checkout has them

pyodide.setStdin({ read: (buffer) => Deno.stdin.readSync(buffer) ?? 0 });
pyodide.setStdout({ write: (buffer) => Deno.stdout.writeSync(buffer) });
// Python can call JavaScript, and Deno asks no permission for threads or for browser storage.
for (const name of ["Worker", "caches", "localStorage"]) delete globalThis[name];
pyodide.runPython(`
import sys
sys.path[:] = [*filter(None, sys.path), "/packages", "/ours"]
sys.dont_write_bytecode = True
${code}`);
