// Measures the page, or its open dialog, and lists what is too small, covered, cut or off the side.
(largeCards) => {
  const { classList } = document.documentElement;
  if (largeCards !== null && largeCards !== classList.contains("large-cards")) {
    classList.toggle("large-cards");
    document.querySelector("sheepshead-table")?.redraw();
  }
  layOutNow();
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = [];
  const box = (element) => element.getBoundingClientRect();
  const all = (selector) =>
    [...root.querySelectorAll(selector)].filter(
      (one) =>
        one.checkVisibility({ visibilityProperty: true }) && !one.closest(".unseen, .leaving"),
    );
  const fault = (element, what) => {
    const name = element.getAttribute("aria-label") ?? element.textContent.trim().slice(0, 30);
    faults.push(`${element.getAttribute("class") ?? element.tagName} "${name}" ${what}`);
  };
  const scrolled = [document.documentElement, ...all("*")]
    .filter((one) => one.scrollHeight > one.clientHeight)
    .map((one) => [one, one.scrollTop]);

  for (const one of [document.documentElement, ...all(".dialog-body, .result, .sheet-of-paper")]) {
    if (one.scrollWidth > one.clientWidth + 1) fault(one, "runs over sideways");
  }

  // Words are measured as drawn, since they can spill out of their own box.
  const drawn = (element) => {
    if (!element.textContent.trim() || element.matches("button, a")) return box(element);
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getBoundingClientRect();
  };
  for (const one of all("button, a, input, select, h2, p, td, .card, .total, .token, .fact")) {
    if (box(one).left < -0.5 || box(one).right > innerWidth + 0.5) fault(one, "is off the side");
  }
  for (const one of all("td, .total, .token, .button, .tool, .felt-buttons button")) {
    const spills = one.matches("td") && drawn(one).width > box(one).width + 0.5;
    if (spills || one.scrollWidth > one.clientWidth + 1) fault(one, "is cut");
  }
  // A long name may end in an ellipsis, but not one of the bots'.
  for (const one of all(".name, thead th")) {
    const cut = one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 2;
    if (cut && /^[A-Za-z]{1,5}$/.test(one.textContent)) fault(one, "is cut");
  }

  for (const card of all(".played .card")) {
    if (box(card).width < 30) fault(card, `is ${box(card).width} px wide`);
  }
  for (const button of all("button")) {
    const { width, height } = box(button);
    if (Math.min(width, height) < 43.5) fault(button, `is ${width} by ${height} px`);
  }

  const apart = all(
    ".played .card, .blind, .note, .portrait, .plate, .token, .fact, .open-hand, .result, " +
      ".prompt > p, body > .banner, .held, .felt button, .controls button, .bar nav > *",
  );
  apart.forEach((one, index) => {
    for (const other of apart.slice(index + 1)) {
      const [a, b] = [box(one), box(other)];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) fault(one, `overlaps ${other.getAttribute("class")}`);
    }
  });

  for (const button of all("button")) {
    button.scrollIntoView({ block: "center" });
    const { x, y, width, height } = box(button);
    const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!button.contains(onTop)) fault(button, "is covered, or out of reach");
  }
  for (const [one, top] of scrolled) one.scrollTop = top;
  return faults;
};
