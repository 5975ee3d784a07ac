// Says why the page did not start. It is ES5, so that the oldest browser can run it.

/** @param {string} reason */
function pageCannotStart(reason) {
  var root = document.documentElement;
  if (!root.getAttribute("data-start")) root.setAttribute("data-start", reason);
}

/** @param {Event} event */
function noticeFailedScript(event) {
  var target = event.target;
  if (target === window || target instanceof HTMLScriptElement) pageCannotStart("failed");
}

if (
  typeof HTMLDialogElement === "undefined" ||
  typeof ResizeObserver === "undefined" ||
  !("at" in []) ||
  !CSS.supports("(height: 1dvh) and (translate: 1px)")
) {
  pageCannotStart("too-old");
}
window.addEventListener("error", noticeFailedScript, true);

// Changes that wait for a score pad are sent from any page. A module runs once, however often added.
function sendWhatWaits() {
  try {
    if (!/pad-change /.test(Object.keys(localStorage).join()) && !localStorage.pads) return;
  } catch (_) {
    return;
  }
  var script = document.createElement("script");
  script.type = "module";
  script.src = "/static/js/pad/courier.js";
  document.head.appendChild(script);
}
window.addEventListener("pageshow", sendWhatWaits);
window.addEventListener("storage", sendWhatWaits);
