/** The button that leads to the table's call, and the host's form for its address. */
/** @import { Call } from "#api" */
import { fill, find, make } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { conversation } from "./conversation.js";

const bar = find("#room .bar nav", HTMLElement);
const button = make("a", { target: "_blank", rel: "noopener noreferrer" });
const spare = make("p", { class: "call-place" });
const address = make("input", {
  type: "text",
  inputmode: "url",
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: "false",
});
const form = make(
  "form",
  { class: "stack" },
  make("label", { class: "field" }, "The call’s link", address),
  make("p", { class: "problem", role: "alert", hidden: "" }),
  make("button", { class: "button" }, "Save the call"),
  make(
    "small",
    {},
    "Start a voice or video call in another app, and paste its link here. Everyone at the table gets a button to join it. To take it away, save an empty box.",
  ),
);
const summary = make("summary");
const forHost = make("details", {}, summary, form);
/** @type {Call | null | undefined} */
let shown;

const amongTheTerms = find("#call-line", HTMLElement);
const shortcut = find("button", HTMLElement, amongTheTerms);

/** Where the button goes if the bar has no room, the host's form, and the way to it from People. */
export const callParts = { spare, forHost, shortcut };

/** Talk must be open. */
export function showCallForm() {
  forHost.open = true;
  address.focus({ preventScroll: true });
  address.closest("label")?.scrollIntoView({ block: "start" });
}

/** @type {(call: Call | null, mayChange: boolean) => void} */
export function drawCall(call, mayChange) {
  forHost.hidden = amongTheTerms.hidden = !mayChange;
  if (shown !== undefined && call?.address === shown?.address) return;
  shown = call;
  summary.textContent = call ? "Change the call" : "Add a voice or video call";
  shortcut.textContent = call ? "Edit the call" : "Add a call";
  address.value = call?.address ?? "";
  button.href = call?.address ?? "";
  const labels = (call?.site ?? "").split(/(?=\.)/).flatMap((label) => [label, make("wbr")]);
  fill(button, make("span", {}, "Join call"), " ", make("small", {}, ...labels));
  button.setAttribute("aria-label", `Join call on ${call?.site}`);
  placeCall();
}

/** Its site's name is never cut short, so it is in the bar only where all of that fits. */
export function placeCall() {
  if (!shown) return button.remove();
  if (button.matches(":focus")) return;
  button.remove();
  const height = bar.offsetHeight;
  bar.append(button);
  for (const look of height ? ["call", "call tight"] : []) {
    button.className = look;
    const isWhole =
      button.scrollWidth <= button.clientWidth && button.scrollHeight <= button.clientHeight;
    const isOnScreen = button.getBoundingClientRect().right <= innerWidth + 0.5;
    if (isWhole && isOnScreen && bar.offsetHeight === height) return;
  }
  button.className = "call button";
  spare.append(button);
}

onSubmit(form, async () => {
  await conversation.holdCall(address.value);
  forHost.open = false;
});
