/** Where the page has to scroll, it stays with the cards and the buttons. */

/** Whether a finger on the page is needed for moving it. */
export const pageMoves = () =>
  document.documentElement.scrollHeight > innerHeight + 1 || (visualViewport?.scale ?? 1) > 1.01;

/**
 * Holds the buttons on screen as the table grows, unless the player has scrolled away from them.
 * @param {HTMLElement[]} buttons whichever of them is showing
 * @param {HTMLElement} table
 * @returns {() => void} brings them back
 */
export function keepInSight(buttons, table) {
  let following = true;
  const hiddenBy = () =>
    Math.max(...buttons.map((each) => each.getBoundingClientRect().bottom)) + 4 - innerHeight;
  const follow = () => following && hiddenBy() > 0 && scrollBy(0, hiddenBy());
  let scrolledTo = 0;
  addEventListener("scroll", () => {
    if (scrollY < scrolledTo || hiddenBy() < 8) following = hiddenBy() < 8;
    scrolledTo = scrollY;
  });
  new ResizeObserver(follow).observe(table);
  return () => {
    following = true;
    scrollBy(0, hiddenBy());
  };
}
