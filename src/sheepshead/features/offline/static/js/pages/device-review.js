/** A hand's review, graded on this device. */
import { showFailure } from "../lib/banner.js";
import { find } from "../lib/dom.js";
import { useTheDevice } from "../offline/device-source.js";

async function open() {
  const code = location.pathname.split("/").at(-1);
  if (!(await useTheDevice())) {
    return location.replace(`/review/${code}${location.search}${location.hash}`);
  }
  find("[data-code]", HTMLElement).dataset.code = code;
  // Practice tables and files are the server's.
  find("#again", HTMLElement).hidden = true;
  find("a[download]", HTMLElement).hidden = true;
  await import("./review.js");
}

open().catch(showFailure);
