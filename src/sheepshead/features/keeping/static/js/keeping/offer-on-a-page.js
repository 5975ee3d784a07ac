/** Fills in the `keep_offer` of a page's template. */
import { findAll } from "../lib/dom.js";
import { noteOffer, offerIfDue } from "./offer.js";

/** @param {HTMLElement} place */
async function offerAt(place) {
  const offer = await offerIfDue(place.dataset.keepOffer ?? "", "always" in place.dataset);
  if (!offer) return;
  place.replaceWith(offer);
  noteOffer();
}

findAll("[data-keep-offer]").forEach(offerAt);
