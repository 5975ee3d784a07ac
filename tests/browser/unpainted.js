// Runs before the page's own scripts. Painting shadows and gradients in software takes a quarter of
// a test's time, and nobody is looking, so the page is transparent until `paint(true)`. It is laid
// out, and takes taps, as ever.
(() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html, dialog, ::backdrop { opacity: 0 !important }");
  window.paint = (painted) => {
    document.adoptedStyleSheets = painted ? [] : [sheet];
  };
  paint(false);
})();
