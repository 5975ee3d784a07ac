/** Runs the game's Python, off the page's thread. It is told a release, and then answers requests. */
import { keepBytecode, startPython } from "./python.js";

const BOOT = `
import random, time
from sheepshead.device.messages import Device
Device(time.time, random.SystemRandom()).answer
`;

/** @typedef {{release: string} | {request: string} | {settled: true}} Order */

/** @type {(request: string) => string} */
let answer;
let keep = () => {};

/** @param {Order} order */
async function carryOut(order) {
  if ("request" in order) return answer(order.request);
  if ("settled" in order) return keep();
  const pyodide = await startPython(order.release);
  answer = pyodide.runPython(BOOT);
  keep = () => void keepBytecode(pyodide, order.release);
}

addEventListener("message", ({ data }) =>
  carryOut(data).then(
    (reply) => postMessage({ reply }),
    (error) => postMessage({ failure: String(error) }),
  ),
);
