// Runs Python. It starts from a data: address, and so has no origin: no storage of the site is its
// to read.
const decoded = (base64) =>
  Uint8Array.fromBase64?.(base64) ??
  Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
const asModule = (base64) => import(`data:text/javascript;base64,${base64}`);

async function start({ files, code }) {
  // Pyodide asks for its files by address. They are all here already, and nothing else is fetched.
  globalThis.fetch = async (address) => {
    const name = String(address).split("/").at(-1);
    if (!files[name]) throw new TypeError("There is no network here.");
    return new Response(decoded(files[name]), {
      headers: { "content-type": name.endsWith(".wasm") ? "application/wasm" : "application/zip" },
    });
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    [files["pyodide.mjs"], files["pyodide.asm.mjs"]].map(asModule),
  );
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "https://runtime.invalid/",
    lockFileContents: atob(files["pyodide-lock.json"]),
    stdin: () => null,
  });
  pyodide.unpackArchive(decoded(files["numpy.whl"]), "zip", {
    extractDir: pyodide.runPython("import site; site.getsitepackages()[0]"),
  });
  pyodide.unpackArchive(decoded(code), "zip");
  return pyodide.pyimport("glossgraph.in_page").run;
}

let run;
onmessage = async ({ data }) => {
  try {
    if (data.files) run = start(data);
    else postMessage({ outputs: (await run)(JSON.stringify(data)) });
  } catch (error) {
    postMessage({ broken: String(error).slice(0, 300) });
  }
};
