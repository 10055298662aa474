// Runs in both apps' pages before their own scripts, and times them by the same rules.
(() => {
  const find = (selector) => document.querySelector(selector);
  const outOfDate = () => Boolean(find(".bayes.waiting"));
  // A task posted from an animation frame runs once the page has laid out and painted that frame.
  const afterPaint = (then) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => then(performance.now());
    port2.postMessage(0);
  };
  const nextChart = () => new Promise((resolve) => (awaitingChart = resolve));
  let [awaitingChart, chartDrawn, textChanged, curves] = [null, false, false, ""];
  let [asking, lastActive, reply] = [false, 0, null];

  function drawn() {
    chartDrawn = true;
    lastActive = performance.now();
    if (!awaitingChart || outOfDate()) return;
    const resolve = awaitingChart;
    awaitingChart = null;
    requestAnimationFrame(() => afterPaint(resolve));
  }

  // The product draws on a canvas and says so. The baseline's curves are SVG, so watch them change.
  window.addEventListener("painted", drawn, true);
  new MutationObserver((changes) => {
    if (find(".bayes")) {
      textChanged ||= changes.some(({ type }) => type === "characterData");
      return;
    }
    const paths = document.querySelectorAll("[data-testid=stVegaLiteChart] .mark-line path");
    const now = [...paths].map((path) => path.getAttribute("d")).join("");
    if (!now || now === curves) return;
    curves = now;
    drawn();
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["d"] });

  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (message) {
    [asking, lastActive] = [true, performance.now()];
    send.call(this, message);
  };
  window.addEventListener("bayes-reply", () => {
    if (window.bayesPipe.data !== reply) [reply, asking, lastActive] = [window.bayesPipe.data, false, performance.now()];
  });

  /** Calls `look` in every animation frame, until the function that it returns is called. */
  function everyFrame(look) {
    let request;
    const step = () => {
      look();
      chartDrawn = textChanged = false;
      request = requestAnimationFrame(step);
    };
    chartDrawn = textChanged = false;
    request = requestAnimationFrame(step);
    return () => cancelAnimationFrame(request);
  }

  /** Counts the frames between a press and its release that `isFrame` accepts. */
  function watchPointer(isFrame, tally = {}) {
    Object.assign(tally, { frames: 0, first: null });
    let pressed;
    const stop = everyFrame(() => {
      if (!pressed || !isFrame() || tally.frames++) return;
      afterPaint((now) => (tally.first = (now - pressed) / 1000));
    });
    const once = { capture: true, once: true };
    window.addEventListener("pointerdown", (event) => (pressed = event.timeStamp), once);
    probe.result = new Promise((resolve) => {
      const finish = () => {
        stop();
        // The span ends now and not at the event, because a slow page goes on drawing until then.
        resolve(Object.assign(tally, { seconds: (performance.now() - pressed) / 1000 }));
      };
      window.addEventListener("pointerup", finish, once);
    });
  }

  const probe = {
    /** Milliseconds from the start of navigation. */
    firstChart: nextChart(),

    /** Nothing is asked of the server, and nothing is being drawn. */
    quiet() {
      const busy = find(".bayes")
        ? asking || !find(".bayes[aria-busy=false]")
        : !curves || !find("[data-test-script-state=notRunning]");
      return !busy && performance.now() - lastActive > 100;
    },

    /** Times the next event of a type, up to the chart that it leads to. */
    watchEvent(type) {
      probe.result = new Promise((resolve) => {
        const time = ({ timeStamp }) => nextChart().then((now) => resolve((now - timeStamp) / 1000));
        window.addEventListener(type, time, { capture: true, once: true });
      });
    },

    watchSlider(slider) {
      const tally = { moves: 0, dimmed: false };
      let [value, moves, owed] = [Number(slider.value), 0, false];
      // A busy page merges pointer moves. Each still counts, or else slowness would go unseen.
      const moved = (event) => (moves += event.buttons && (event.getCoalescedEvents().length || 1));
      window.addEventListener("pointermove", moved, true);
      watchPointer(() => {
        const steps = Math.abs(slider.value - value);
        if (steps) [tally.moves, owed] = [tally.moves + Math.min(steps, moves || 1), true];
        [value, moves] = [Number(slider.value), 0];
        if (!owed || outOfDate() || !(chartDrawn || textChanged)) return false;
        tally.dimmed ||= Boolean(find(".kept"));
        owed = false;
        return true;
      }, tally);
      probe.result.then(() => window.removeEventListener("pointermove", moved, true));
    },

    /** Easing axes repaint the chart too, so only new numbers show that the posterior is new. */
    watchDrawing: () => watchPointer(() => chartDrawn && textChanged),
  };
  window.probe = probe;
})();
