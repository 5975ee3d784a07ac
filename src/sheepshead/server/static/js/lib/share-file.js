/** A download that goes through the phone's share sheet. */
import { copyFrom } from "../friends/copy-link.js";
import { fill, make } from "./dom.js";

const ID = "share-file";
/** More would freeze a text box. */
const MOST_BYTES_TO_COPY = 1024 * 1024;

/** @typedef {(words: string, button?: HTMLElement, box?: HTMLElement) => void} Say */

/** @param {HTMLAnchorElement} link */
export async function shareFile(link) {
  if (document.getElementById(ID)) return;
  const { dialog, say } = openDialog(link.textContent?.trim() ?? "");
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  say("Getting the file…");
  const file = await fetchFile(link, closed.signal);
  if (typeof file === "string") return say(file);
  if (!navigator.canShare?.({ files: [file] })) return offerText(file, say);

  // Safari opens the sheet only just after a tap, so a slow file needs another.
  const button = make("button", { type: "button", class: "button primary" }, "Save or send");
  const first = await share(file);
  if (first === "done") return dialog.close();
  say("The file is ready.", button);
  button.onclick = async () => {
    const outcome = await share(file);
    if (outcome === "done") dialog.close();
    if (outcome === "refused") await offerText(file, say);
  };
}

/** @type {(title: string) => {dialog: HTMLDialogElement, say: Say}} */
function openDialog(title) {
  const status = make("p", { role: "status" });
  const body = make("div", { class: "dialog-body" }, status);
  const close = make("button", { class: "button" }, "Close");
  const buttons = make("form", { method: "dialog" }, close);
  const heading = make("h2", { id: `${ID}-title` }, title);
  const dialog = make("dialog", { id: ID, "aria-labelledby": heading.id }, heading, body, buttons);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return {
    dialog,
    say(words, button, box) {
      fill(status, words);
      if (box) body.append(box);
      close.nextElementSibling?.remove();
      if (button) close.after(button);
      (button ?? close).focus();
    },
  };
}

/** The file, or why it did not come. @type {(link: HTMLAnchorElement, signal: AbortSignal) => Promise<File | string>} */
async function fetchFile(link, signal) {
  try {
    const reply = await fetch(link.href, { signal });
    if (!reply.ok) return (await reply.json()).detail;
    const named = reply.headers.get("content-disposition")?.match(/filename="(.+?)"/)?.[1];
    const [type] = (reply.headers.get("content-type") ?? "").split(";");
    return new File([await reply.blob()], link.download || named || "sheepshead", { type });
  } catch {
    return "The file did not arrive. Check your signal, and try again.";
  }
}

/** @type {(file: File) => Promise<"done" | "already open" | "refused">} */
async function share(file) {
  try {
    // With a title or words too, "Save to Files" would save those as a second file.
    await navigator.share({ files: [file] });
    return "done";
  } catch (error) {
    const name = error instanceof DOMException && error.name;
    // The first is someone closing the sheet.
    if (name === "AbortError") return "done";
    return name === "InvalidStateError" ? "already open" : "refused";
  }
}

/** Plain HTTP has no share sheet. Every download is text. @type {(file: File, say: Say) => Promise<void>} */
async function offerText(file, say) {
  const words = `This app cannot save the file here. To save it, open ${location.host} in Safari, and choose “I’ve played before”.`;
  if (file.size > MOST_BYTES_TO_COPY) return say(words);
  const box = make("textarea", { readonly: "", "aria-label": file.name }, await file.text());
  const button = make("button", { type: "button", class: "button primary" }, "Copy");
  button.onclick = () => copyFrom(box, button);
  say(`${words} Or copy its text.`, button, box);
}
