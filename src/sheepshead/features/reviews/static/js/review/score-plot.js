/** The player's expected score, choice by choice, and then the real one. */
import { signed } from "../table/wording.js";

const [WIDTH, HEIGHT, LEFT, EDGE] = [340, 56, 26, 8];

/**
 * @typedef {object} Point
 * @property {number} at the moment of the hand
 * @property {number} score
 * @property {string} kind a grade, or "final"
 */

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => SVGElement} */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}

/** @type {(points: Point[], now: number, last: number) => SVGElement} */
export function plot(points, now, last) {
  const reach = Math.ceil(Math.max(1, ...points.map(({ score }) => Math.abs(score))));
  const x = (/** @type {number} */ at) => LEFT + ((WIDTH - LEFT - EDGE) * at) / Math.max(1, last);
  const y = (/** @type {number} */ score) => HEIGHT / 2 - ((HEIGHT / 2 - EDGE) * score) / reach;
  const scores = points.map(({ score }) => score.toFixed(1)).join(", ");
  const svg = shape("svg", {
    class: "chart",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": `Your expected score after each choice: ${scores}`,
  });
  svg.append(
    ...[reach, 0, -reach].map((score) =>
      shape("text", { x: LEFT - 6, y: y(score) + 4, "text-anchor": "end" }, signed(score)),
    ),
    shape("path", { class: "zero", d: `M${LEFT} ${y(0)}H${WIDTH - EDGE}` }),
    shape("path", { class: "cursor", d: `M${x(now)} 0V${HEIGHT}` }),
    shape("polyline", { points: points.map(({ at, score }) => `${x(at)},${y(score)}`).join(" ") }),
    ...points.map(({ at, score, kind }) =>
      ["good", "final"].includes(kind)
        ? shape("circle", { class: kind, cx: x(at), cy: y(score), r: 3.5 })
        : shape("path", { class: "slip", d: `M${x(at)} ${y(score) + 6}l-6-11h12z` }),
    ),
  );
  return svg;
}
