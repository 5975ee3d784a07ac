/** Shows a night's start in the reader's own time. */

const IN_FULL = new Intl.DateTimeFormat("en-US", {
  weekday: "long",
  month: "long",
  day: "numeric",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

/** @param {ParentNode} root */
export function showLocalTimes(root = document) {
  for (const time of root.querySelectorAll("time.local-time")) {
    const words = IN_FULL.format(new Date(time.getAttribute("datetime") ?? ""));
    if (time.textContent !== words) time.textContent = words;
  }
}
