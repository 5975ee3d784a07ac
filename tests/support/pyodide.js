/**
 * node pyodide.js FOLDER MODULE FUNCTION ARGUMENTS
 * Calls a function of this repository under Pyodide, and prints its answer. Both are JSON.
 * The folder is what `tests.support.runtime.unpacked` wrote.
 */
import { fileURLToPath, pathToFileURL } from "node:url";

// Node would print the line that threw, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [folder, ...call] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const pyodide = await loadPyodide({ indexURL: `${folder}/` });
pyodide.mountNodeFS("/site", `${folder}/site`);
pyodide.mountNodeFS("/repository", fileURLToPath(new URL("../..", import.meta.url)));
pyodide.globals.set("call", call);
const answer = pyodide.runPython(`
import importlib, json, sys
sys.path += ["/site", "/repository"]
module, function, arguments = call
json.dumps(getattr(importlib.import_module(module), function)(*json.loads(arguments)))`);
process.stdout.write(answer);
