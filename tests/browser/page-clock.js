// Runs before the page's own scripts, and passes its time in. The page's pauses (the pace of play,
// and the guards against a double tap) are skipped: its clock jumps to the end of each. While the
// clock is held, only `advance` moves it.
//
// Playwright's clock would jump over the waits for the server too, and time out requests that are on
// their way. So those, and the time of day, stay real.
(() => {
  const PAUSING = /\/js\/(table\/|lib\/tap-guard|pad\/hold-off)/;
  const BETWEEN_GESTURES_MS = 1300;
  const PATIENCE_MS = 30_000;
  const [realTimeout, realClear] = [setTimeout, clearTimeout];
  const realNow = performance.now.bind(performance);
  const soon = (milliseconds) => new Promise((resolve) => realTimeout(resolve, milliseconds));

  const pauses = new Map();
  let lastId = 1e9;
  let longestPause = Infinity;
  let ahead = 0;
  let heldAt = null;
  let skipping = false;

  const now = () => heldAt ?? realNow() + ahead;
  performance.now = now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: now });

  const animations = new Set();
  const realAnimate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    const animation = realAnimate.apply(this, how);
    animations.add(animation);
    return animation;
  };

  function moveTo(time) {
    const jump = Math.max(0, time - now());
    if (heldAt === null) ahead += jump;
    else heldAt = Math.max(heldAt, time);
    for (const animation of animations) {
      if (animation.playState === "running") animation.currentTime += jump;
      else animations.delete(animation);
    }
  }

  /** Says whether there was one that ends by then. */
  function endNextPause(by = Infinity) {
    const [id, pause] = [...pauses].sort(([, one], [, other]) => one.end - other.end)[0] ?? [];
    if (!pause || pause.end > by) return false;
    pauses.delete(id);
    moveTo(pause.end);
    pause.act();
    return true;
  }

  function skipSoon() {
    if (skipping) return;
    skipping = true;
    realTimeout(() => {
      skipping = false;
      if (heldAt !== null || !pauses.size) return;
      skipSoon();
      endNextPause();
    });
  }

  window.setTimeout = (act, wait = 0, ...values) => {
    const caller = new Error().stack.split("\n")[2] ?? "";
    if (!PAUSING.test(caller)) return realTimeout(act, wait, ...values);
    const id = ++lastId;
    const end = now() + Math.max(1, wait);
    if (wait <= longestPause) pauses.set(id, { end, act: () => act(...values) });
    skipSoon();
    return id;
  };
  window.clearTimeout = (id) => pauses.delete(id) || realClear(id);

  // Words stay up for their real time, so that a test can find them, or until `finishReading`.
  const readingTicks = new Map();
  const [realInterval, realStop] = [setInterval, clearInterval];
  window.setInterval = (tick, ...how) => {
    const id = realInterval(tick, ...how);
    if (new Error().stack.includes("/js/lib/reading")) readingTicks.set(id, tick);
    return id;
  };
  window.clearInterval = (id) => {
    readingTicks.delete(id);
    realStop(id);
  };

  // Unless the clock is held, each press comes after a good look at the page.
  function takeTime() {
    if (heldAt !== null) return;
    const then = now() + BETWEEN_GESTURES_MS;
    while (endNextPause(then));
    moveTo(then);
  }
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, takeTime, true);

  let sent = 0;
  let unanswered = 0;
  const [realFetch, realSend] = [fetch, WebSocket.prototype.send];
  window.fetch = (...request) => {
    sent++;
    unanswered++;
    return realFetch(...request).finally(() => unanswered--);
  };
  WebSocket.prototype.send = function (message) {
    sent++;
    unanswered++;
    const answer = new Promise((resolve) => {
      for (const type of ["message", "close"]) this.addEventListener(type, resolve, { once: true });
    });
    answer.then(() => unanswered--);
    realSend.call(this, message);
  };

  window.pageClock = {
    hold() {
      takeTime();
      heldAt = now();
    },

    release() {
      ahead = now() - realNow();
      heldAt = null;
      skipSoon();
    },

    async advance(milliseconds) {
      const then = now() + milliseconds;
      while (endNextPause(then)) await soon();
      moveTo(then);
    },

    /** Waits for the server's answers, and says whether anything was sent since the last call. */
    async answers() {
      for (const giveUpAt = Date.now() + PATIENCE_MS; unanswered; await soon(2)) {
        if (Date.now() > giveUpAt) throw new Error("The server did not answer.");
      }
      const any = sent > 0;
      sent = 0;
      return any;
    },

    /** Gives what the server has sent time to arrive. */
    roundTrip: () => realFetch("/api/me").then(() => {}),

    finishReading() {
      for (let ticks = 0; ticks < 200; ticks++)
        for (const tick of [...readingTicks.values()]) tick();
    },

    /** A longer pause never ends by itself. */
    stopPausesOver(milliseconds) {
      longestPause = milliseconds;
    },
  };
})();
