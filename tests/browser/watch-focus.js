// Notes where the keyboard's focus goes, and gives the number of controls. `focusFaults()` then
// lists those that it never reached, or reached with no ring that stands out from what is behind.
() => {
  const controls = [
    ...document.querySelectorAll("a[href], button, input, select, textarea, summary, [tabindex]"),
  ].filter(
    (one) =>
      one.checkVisibility({ visibilityProperty: true }) &&
      !one.matches(":disabled, [tabindex='-1']:not(a, button, input)"),
  );
  const lightness = (colour) => {
    const [r, g, b] = colour.match(/[\d.]+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (one) => {
    if (one.matches(".card")) return "rgb(253, 248, 234)";
    const colour = getComputedStyle(one).backgroundColor;
    return colour.startsWith("rgba") ? behind(one.parentElement) : colour;
  };
  const hasARing = (one) => {
    const { outlineStyle, outlineWidth, outlineColor, outlineOffset } = getComputedStyle(one);
    if (outlineStyle === "none" || Number.parseFloat(outlineWidth) < 2) return false;
    const under = behind(outlineOffset.startsWith("-") ? one : one.parentElement);
    const ratio = lightness(outlineColor) / lightness(under);
    return Math.max(ratio, 1 / ratio) >= 3;
  };

  // Tab stops once in a group of radio buttons, and the arrow keys do the rest.
  const stop = (one) => (one.type === "radio" ? one.name : one);
  const ringed = new Map();
  addEventListener("keyup", () => {
    const one = document.activeElement;
    ringed.set(
      stop(one),
      [one, ...(one.labels ?? []), ...one.querySelectorAll("*")].some(hasARing),
    );
  });
  window.focusFaults = () =>
    controls
      .filter((one) => one.isConnected && !ringed.get(stop(one)))
      .map((one) => {
        const name = one.ariaLabel ?? (one.textContent.trim().slice(0, 30) || one.name);
        return `"${name}" ${ringed.has(stop(one)) ? "shows no focus" : "is not reached"}`;
      });
  // It also stops at each part of a date or a time, and at its picker.
  const inParts = controls.filter((one) => one.matches("[type=date], [type=time]"));
  return new Set(controls.map(stop)).size + 3 * inParts.length;
};
