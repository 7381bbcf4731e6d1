// The container through which JupyterLab loads an extension, written out so that there is no build.
{
  const plugin = new URL("plugin.js", document.currentScript.src);
  let shared;
  const fromLab = async (name) => (await Object.values(shared[name])[0].get())();
  (window._JUPYTERLAB ??= {}).bitlab = {
    init: (modules) => (shared = modules),
    async get() {
      const made = await (await import(plugin)).default(fromLab);
      return () => ({ __esModule: true, default: made });
    },
  };
}
