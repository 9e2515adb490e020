// Finding room for something that floats over the table: where it covers nothing that is lit, few pieces and scores,
// and is close to `near`, or else to the board's middle.
// Returns whether there was any. Call it in an animation frame: it measures the page.
window.placeClear = (element, near = null) => {
  const STEP = 6;
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)]
      .filter((other) => !element.contains(other))
      .map((other) => other.getBoundingClientRect())
      .filter((box) => box.width);
  const lit = boxes("#board .is-offered, #board .is-hinted, #board .has-lit, .bar-actions .button, :popover-open > .panel-head > .panel-close");
  const wanted = [...boxes("#board .is-picked, #board [data-piece], #status, #next-tap, .player, .lesson.is-current"), ...(near ? [near.getBoundingClientRect()] : [])];
  const { width, height } = element.getBoundingClientRect();
  const room = { width: document.documentElement.clientWidth - width, height: innerHeight - height };
  const { left, right, top, bottom } = boxes("#stage")[0] ?? { left: 0, right: innerWidth, top: 0, bottom: innerHeight };
  const level = (top + bottom) / 2;
  const anchor = near ? wanted.at(-1) : { left, right, top: level + height / 2, bottom: level - height / 2 };
  const middle = Math.max(0, Math.min((anchor.left + anchor.right - width) / 2, room.width));

  const covered = (x, y, others) =>
    others.reduce((sum, box) => {
      const across = Math.min(x + width, box.right) - Math.max(x, box.left);
      const down = Math.min(y + height, box.bottom) - Math.max(y, box.top);
      return sum + (across > 0 && down > 0 ? across * down : 0);
    }, 0);

  let best = { cost: Infinity, x: 0, y: 0 };
  for (const x of new Set([middle, 0, room.width])) {
    for (let y = 0; y <= room.height; y += STEP) {
      const distance = Math.abs(x - middle) + Math.min(Math.abs(anchor.top - STEP - height - y), Math.abs(y - anchor.bottom - STEP) + STEP);
      const onLit = covered(x, y, lit);
      const cost = (onLit ? 1e6 + 1e3 * onLit : 0) + covered(x, y, wanted) + distance;
      if (cost < best.cost) best = { cost, x, y, onLit };
    }
  }
  element.style.translate = `${Math.round(best.x)}px ${best.y}px`;
  return best.onLit === 0;
};
