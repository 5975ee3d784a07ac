/** A link to hand on: in a box to copy, and as a QR code to scan. */

import { find, findAll } from "../lib/dom.js";
import { ask } from "../net/api.js";
import { offerLink } from "./copy-link.js";

/**
 * @param {HTMLElement} root
 * @param {string} path
 * @param {string} [words] to send with it
 */
export async function offerLinkAndCode(root, path, words) {
  const link = new URL(path, location.href).href;
  if (root.dataset.link === link) return;
  root.dataset.link = link;
  offerLink(root, path, words);
  for (const warning of findAll(".local-only", root)) {
    warning.hidden = !/^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  }
  /** @type {number[][]} */
  const rows = await ask("/api/qr", { link });
  const squares = rows.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  if (root.dataset.link !== link) return;
  find(".qr", SVGElement, root).setAttribute(
    "viewBox",
    `-4 -4 ${rows.length + 8} ${rows.length + 8}`,
  );
  find(".qr path", SVGElement, root).setAttribute("d", squares.join(""));
}
