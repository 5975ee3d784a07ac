// Measures what a table has little of: links, fields and running text.
() => {
  const faults = [];
  const shown = (one) =>
    one.checkVisibility({ visibilityProperty: true }) && !one.closest(".unseen, .sprite");
  const fault = (one, what) =>
    faults.push(`${one.tagName} "${one.textContent.trim().slice(0, 30) || one.name}" ${what}`);

  const isInASentence = (one) =>
    getComputedStyle(one).display === "inline" &&
    [...one.parentNode.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  for (const one of document.querySelectorAll("a[href], summary, input, select, textarea")) {
    if (!shown(one) || (one.matches("a") && isInASentence(one))) continue;
    const target = (one.matches("[type=radio], [type=checkbox]") && one.labels[0]) || one;
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.5) fault(target, `is ${width} by ${height} px`);
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const one = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !one.closest(".document, .bar nav") || !shown(one))
      continue;
    if (one.closest("svg, textarea, select")) continue;
    let clips = one;
    while (clips !== document.body && getComputedStyle(clips).overflowX === "visible") {
      clips = clips.parentElement;
    }
    const { overflowX, textOverflow } = getComputedStyle(clips);
    if (overflowX === "auto" || textOverflow === "ellipsis") continue;
    const holder = one.closest("a:not(p a), button, .paper, .chalkboard") ?? clips;
    range.selectNode(texts.currentNode);
    const words = range.getBoundingClientRect();
    const fits = ({ left, right }) => words.left > left - 1 && words.right < right + 1;
    if (!fits(holder.getBoundingClientRect()) || !fits(clips.getBoundingClientRect())) {
      fault(one, "spills out, or is cut");
    }
  }
  return faults;
};
