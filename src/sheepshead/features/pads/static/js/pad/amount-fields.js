/** A field for each person's amount. A phone's number pad has no minus key, so each has its own. */
import { fill, make } from "../lib/dom.js";
import { shortName, signed } from "../table/wording.js";
import { amountOf, balanceInWords, evenShare, sumOf, withOtherSign } from "./amounts.js";

/**
 * Draws them in `root`, with how far they are from zero. They need the sheet `amounts`.
 * @param {HTMLElement} root
 * @param {string[]} names
 * @param {{amounts?: number[], offerShare?: boolean}} how with `offerShare`, a button fills the blanks
 * @returns {() => number[]} reads them, and throws words for the user unless they add up to zero
 */
export function amountFields(root, names, { amounts, offerShare } = {}) {
  const balance = make("p", { class: "balance", role: "status" });
  const share = make("button", { type: "button", class: "button" });
  const fields = names.map((name, place) => {
    const amount = amounts?.[place];
    return make("input", {
      type: "text",
      inputmode: "numeric",
      autocomplete: "off",
      maxlength: "7",
      "aria-label": name,
      value: amount ? signed(amount) : "",
    });
  });
  const typed = () => fields.map(({ value }) => value);

  function show() {
    const read = typed().map(amountOf);
    const each = offerShare && evenShare(typed());
    for (const [place, field] of fields.entries()) {
      field.setAttribute("aria-invalid", String(Number.isNaN(read[place])));
    }
    fill(balance, balanceInWords(read));
    balance.classList.toggle("loss", sumOf(read) !== 0);
    share.hidden = !each;
    fill(share, `Fill each blank with ${signed(each || 0)}`);
  }

  share.onclick = () => {
    const each = signed(evenShare(typed()) ?? 0);
    for (const field of fields) if (!field.value.trim()) field.value = each;
    show();
  };
  const rows = fields.map((field, place) => {
    const name = shortName(names[place] ?? "");
    const minus = make(
      "button",
      { type: "button", class: "button", "aria-label": `Minus for ${name}`, "data-once": "" },
      "Minus",
    );
    minus.onclick = () => {
      field.value = withOtherSign(field.value);
      field.focus();
      field.setSelectionRange(field.value.length, field.value.length);
      show();
    };
    field.oninput = show;
    return make("p", { class: "amount" }, make("bdi", {}, name), minus, field);
  });
  root.classList.add("amounts");
  fill(root, ...rows, share, balance);
  show();
  return () => {
    const read = typed().map(amountOf);
    const sum = sumOf(read);
    if (Number.isNaN(sum)) throw new Error(balanceInWords(read));
    if (sum)
      throw new Error(`They add up to ${signed(sum)}, not to zero. Check each loss’s minus.`);
    return read;
  };
}
