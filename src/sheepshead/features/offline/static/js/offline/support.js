/** Whether this browser can keep the game and run it. */

/** A module with one SIMD instruction. Safari has had them since 16.4, the oldest that Pyodide tests. */
const WITH_SIMD = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15,
  11,
]);

/** @returns {"plain-http" | "too-old" | "no-storage" | undefined} */
export function obstacle() {
  if (!isSecureContext) return "plain-http";
  const runsPython =
    typeof WebAssembly === "object" && "Tag" in WebAssembly && WebAssembly.validate(WITH_SIMD);
  if (!runsPython || !navigator.locks) return "too-old";
  return navigator.serviceWorker && "caches" in globalThis ? undefined : "no-storage";
}
