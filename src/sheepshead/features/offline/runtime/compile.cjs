// Turns each .py file under a folder into a .pyc. Only Pyodide's own Python can write its bytecode.
// Usage: node compile.cjs PYODIDE_FOLDER FOLDER
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");

const COMPILE = `
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in sorted(Path("/sources").rglob("*.py")):
    name = "/".join(source.parts[3:])
    compile(source, f"{source}c", name, True, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    source.unlink()
`;

async function compile(indexURL, root) {
  const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
  // With a fixed seed, fetching again gives the same bytes, and players need not download again.
  const pyodide = await loadPyodide({ indexURL, env: { PYTHONHASHSEED: "0" } });
  pyodide.mountNodeFS("/sources", root);
  pyodide.runPython(COMPILE);
}

compile(...process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
