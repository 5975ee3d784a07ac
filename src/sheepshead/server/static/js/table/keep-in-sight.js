/** Where the page has to scroll, it stays with the trick, the cards and the buttons. */
import { findAll } from "../lib/dom.js";

/** Whether a finger on the page is needed for moving it. */
export const pageMoves = () =>
  document.documentElement.scrollHeight > innerHeight + 1 || (visualViewport?.scale ?? 1) > 1.01;

/** How far the page must scroll down to show all of these. @param {HTMLElement[]} parts */
const hiddenBy = (parts) =>
  Math.max(...parts.map((each) => each.getBoundingClientRect().bottom)) - innerHeight;

/**
 * Holds them on screen as the table grows, unless the player has scrolled away from them. If not
 * all fit, the buttons give way to the trick, as a card can be played without them. Only words so
 * long that they part the trick from the hand can push the trick away.
 * @param {HTMLElement[]} buttons whichever of them is showing
 * @param {HTMLElement} table
 * @returns {() => void} brings them back
 */
export function keepInSight(buttons, table) {
  let following = true;
  /** How far the page can scroll down and still show the trick that the player must follow. */
  const roomAboveTrick = () => {
    const hand = findAll(".hand.to-follow", table);
    const trick = hand.length ? findAll(".trick .played", table) : [];
    // A card in flight is not yet where it will lie.
    const top =
      (trick[0]?.parentElement?.getBoundingClientRect().top ?? Infinity) +
      Math.min(...trick.map(({ offsetTop }) => offsetTop));
    return top >= hiddenBy(hand) ? top : Infinity;
  };
  const wanted = () => Math.min(hiddenBy(buttons) + 4, roomAboveTrick());
  const follow = () => following && (wanted() > 0 || roomAboveTrick() < 0) && scrollBy(0, wanted());
  let scrolledTo = 0;
  addEventListener("scroll", () => {
    if (scrollY < scrolledTo || wanted() < 8) following = wanted() < 8;
    scrolledTo = scrollY;
  });
  new ResizeObserver(follow).observe(table);
  return () => {
    following = true;
    scrollBy(0, wanted());
  };
}
