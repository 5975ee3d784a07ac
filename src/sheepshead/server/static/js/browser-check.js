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

/** @param {string} address */
function addModule(address) {
  var script = document.createElement("script");
  script.type = "module";
  script.src = address;
  document.head.appendChild(script);
}

// A table waits for its first decision, or for a long pause.
var idleTimer = 0;
/** @param {Event} event */
function waitUntilIdle(event) {
  var decided = event.target instanceof Element && event.target.closest(".hand, .actions");
  var wait = decided ? 0 : document.getElementById("room") ? 10000 : 1000;
  clearTimeout(idleTimer);
  if (document.querySelector("[src$='when-idle.js']")) return;
  idleTimer = setTimeout(addModule, wait, "/static/js/offline/when-idle.js");
}
if ("serviceWorker" in navigator) {
  window.addEventListener("load", waitUntilIdle);
  window.addEventListener("click", waitUntilIdle, true);
}

// What waits for a signal is sent from any page. A module runs once, however often added.
function sendWhatWaits() {
  try {
    if (localStorage["device-hands"] || Date.now() > localStorage["device-check"])
      addModule("/static/js/offline/hand-courier.js");
    if (!/pad-(change|unmade) /.test(Object.keys(localStorage).join()) && !localStorage.pads)
      return;
  } catch (_) {
    return;
  }
  addModule("/static/js/pad/courier.js");
}
window.addEventListener("pageshow", sendWhatWaits);
window.addEventListener("storage", sendWhatWaits);
