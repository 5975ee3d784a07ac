/** Starts the stored Python, in the web worker. It reads only the store, and never the network. */
import { bundleOf, filesIn } from "./bundle.js";
import { addressOf, bytecodeOf, CHANGING, notedRelease, STORE, stored } from "./pieces.js";

/** @typedef {any} Pyodide Its types are in its own package, which is not installed here. */

const BUNDLES = ["packages", "game", "networks"];
const PACKAGES = "/packages";
const BYTECODE = "/bytecode";
/** How many compiled files the store has. */
let filesKept = 0;

/**
 * @param {string} id of the release, from `storedRelease`
 * @returns {Promise<Pyodide>} in which `sheepshead` can be imported
 */
export async function startPython(id) {
  const files = await navigator.locks.request(CHANGING, { mode: "shared" }, () => filesOf(id));
  /** @param {string} name @param {string} type */
  const file = (name, type = "") => new Blob(files.get(name), { type });
  /** @param {string} name */
  const script = (name) => import(URL.createObjectURL(file(name, "text/javascript")));
  // Pyodide takes its other files only by fetching them, and this worker may fetch nothing.
  globalThis.fetch = async (address) =>
    new Response(file(String(address).split("/").at(-1) ?? "", "application/wasm"));
  const [{ loadPyodide }, module] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(script),
  );
  const [pyodide, bytecode, ...bundles] = await Promise.all([
    loadPyodide({
      indexURL: "/",
      createPyodideModule: module.default,
    }),
    stored(bytecodeOf(id)).then((reply) => reply?.arrayBuffer()),
    ...BUNDLES.map((name) => file(name).arrayBuffer()),
  ]);
  for (const bundle of bundles) layOut(pyodide, bundle, PACKAGES);
  pyodide.FS.mkdirTree(BYTECODE);
  filesKept = bytecode ? layOut(pyodide, bytecode, BYTECODE) : 0;
  pyodide.runPython(`import sys
sys.path.append("${PACKAGES}")
sys.pycache_prefix, sys.dont_write_bytecode = "${BYTECODE}", False`);
  return pyodide;
}

/**
 * Stores what Python has compiled of the game, so that later starts are quicker. The server cannot
 * do that, as its Python is another version. It never throws.
 * @param {Pyodide} pyodide
 * @param {string} id
 */
export async function keepBytecode(pyodide, id) {
  const paths = pathsUnder(pyodide, BYTECODE);
  if (paths.length <= filesKept) return;
  filesKept = paths.length;
  const files = paths.map((path) => ({
    path: path.slice(BYTECODE.length + 1),
    content: pyodide.FS.readFile(path),
  }));
  try {
    if ((await notedRelease())?.id !== id) return;
    await (await caches.open(STORE)).put(bytecodeOf(id), new Response(bundleOf(files)));
  } catch {
    // The disk is full, so the next start compiles again.
  }
}

/** Each file's pieces, by its name. @param {string} id */
async function filesOf(id) {
  const release = await notedRelease();
  const gone = new Error("The game is no longer on this device. Download it again.");
  if (release?.id !== id) throw gone;
  /** @param {import("./pieces.js").Piece} piece */
  const read = async (piece) => (await stored(addressOf(piece)))?.blob() ?? Promise.reject(gone);
  const files = Object.entries(release.files).map(
    async ([name, pieces]) => /** @type {const} */ ([name, await Promise.all(pieces.map(read))]),
  );
  return new Map(await Promise.all(files));
}

/** Gives the number of files. @param {Pyodide} pyodide @param {ArrayBuffer} bundle @param {string} folder */
function layOut({ FS }, bundle, folder) {
  const files = [...filesIn(new Uint8Array(bundle))];
  for (const { path, content } of files) {
    const place = `${folder}/${path}`;
    FS.mkdirTree(place.slice(0, place.lastIndexOf("/")));
    FS.writeFile(place, content, { canOwn: true });
    // Bytecode counts only for a source with the date that it was compiled from.
    FS.utime(place, 0, 0);
  }
  return files.length;
}

/** @param {Pyodide} pyodide @param {string} path @returns {string[]} */
function pathsUnder(pyodide, path) {
  if (!pyodide.FS.isDir(pyodide.FS.stat(path).mode)) return [path];
  /** @type {string[]} */
  const names = pyodide.FS.readdir(path);
  return names.flatMap((name) => (name[0] === "." ? [] : pathsUnder(pyodide, `${path}/${name}`)));
}
