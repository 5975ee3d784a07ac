// Runs before the page's own scripts. `layOutNow()` tells the page's ResizeObservers what the next
// frames would, so that a test need not wait for those to be painted.
(() => {
  const watched = [];
  const sizeOf = (element) => `${element.clientWidth} ${element.clientHeight}`;

  window.ResizeObserver = class extends ResizeObserver {
    constructor(tell) {
      super(tell);
      this.tell = tell;
    }

    observe(element) {
      watched.push({ element, tell: this.tell });
      super.observe(element);
    }
  };

  window.layOutNow = () => {
    const nextFrame = requestAnimationFrame;
    window.requestAnimationFrame = (act) => act();
    for (let frame = 0; frame < 3; frame++) {
      for (const one of watched) {
        const size = `${innerWidth} ${innerHeight} ${sizeOf(one.element)}`;
        if (size !== one.size) one.tell();
        one.size = size;
      }
    }
    window.requestAnimationFrame = nextFrame;
  };
})();
