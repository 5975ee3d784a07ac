/** A link in a box, with buttons that copy it and that open the phone's share sheet. */
import { announce } from "../lib/announcer.js";
import { find } from "../lib/dom.js";

/**
 * @param {ParentNode} root
 * @param {string} path
 * @param {string} [words] to send with it. A link that has none is not for others.
 */
export function offerLink(root, path, words) {
  const box = find(".copyable input", HTMLInputElement, root);
  const button = find(".copyable .copy", HTMLButtonElement, root);
  const link = new URL(path, location.href).href;
  if (box.value === link) return;
  box.value = link;
  const share = find(".copyable .share", HTMLButtonElement, root);
  share.hidden = !(words && "share" in navigator);
  // It also rejects when the sheet is closed, and the link is still there to copy.
  share.onclick = () => navigator.share({ text: words, url: link }).catch(() => {});
  button.textContent = "Copy";
  box.onfocus = () => box.select();
  button.onclick = () => copyFrom(box, button);
}

/** @type {(box: HTMLInputElement | HTMLTextAreaElement, button: HTMLElement) => Promise<void>} */
export async function copyFrom(box, button) {
  box.select();
  // Plain HTTP has no clipboard API, but the old command still works there.
  const copied = await (navigator.clipboard?.writeText(box.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  if (copied) button.textContent = "Copied";
  announce(copied ? "Copied." : "It is selected. Copy it from the box.");
}
