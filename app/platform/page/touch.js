// Turns fingers into the mouse, or into gestures. On the map one finger uses the tool, and two pan
// and pinch. Elsewhere a finger presses controls and drags sliders, or going up or down, scrolls.
//
// A finger presses nothing until it is clear what it is for. So the first of two leaves no paint,
// and a scroll changes no slider that it began on.

const slop = 8;                 // How far a tap may slip, in CSS pixels.
const msForSecondFinger = 100;  // The fingers of a pinch land within this of each other.

const spotOf = (touch) => ({ x: touch.clientX, y: touch.clientY });

function gripOf([one, other]) {
  return {
    x: (one.clientX + other.clientX) / 2,
    y: (one.clientY + other.clientY) / 2,
    spread: Math.max(Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY), 1),
  };
}

export function followTouches(canvas, program) {
  let gesture = null;  // From the first finger down to the last one up.

  const mouse = (type, { x, y }) =>
      canvas.dispatchEvent(new MouseEvent(type, { clientX: x, clientY: y, bubbles: true }));
  const last = () => gesture.trail.at(-1);

  function press() {
    gesture.use = 'mouse';
    mouse('mousedown', gesture.trail[0]);
    for (const spot of gesture.trail) mouse('mousemove', spot);
  }

  function release() {
    if (gesture.use === 'mouse') mouse('mouseup', last());
    // No pointer stays behind, to show the brush or a tooltip.
    if (gesture.isOnMap) mouse('mouseleave', last());
    if (gesture.use === 'scroll') mouse('mouseleave', { x: 0, y: 0 });
  }

  function decide(time) {
    const across = Math.abs(last().x - gesture.trail[0].x);
    const down = Math.abs(last().y - gesture.trail[0].y);
    if (Math.max(across, down) <= slop) return;
    if (!gesture.isOnMap && down > across) gesture.use = 'scroll';
    else if (!gesture.isOnMap || time - gesture.began > msForSecondFinger) press();
  }

  function touchstart({ targetTouches: touches, timeStamp }) {
    if (!gesture) {
      const spot = spotOf(touches[0]);
      const isOnMap = program._page_is_on_map(spot.x, spot.y);
      gesture = { use: 'unclear', began: timeStamp, trail: [spot], isOnMap };
      mouse('mousemove', spot);
    }
    if (touches.length < 2 || !gesture.isOnMap) return;
    release();
    Object.assign(gesture, { use: 'pinch', grip: gripOf(touches) });
  }

  function touchmove({ targetTouches: touches, timeStamp }) {
    if (gesture.use === 'pinch') {
      if (touches.length < 2) return;
      const from = gesture.grip;
      const to = gesture.grip = gripOf(touches);
      return program._page_pinch(from.x, from.y, to.x, to.y, to.spread / from.spread);
    }
    const before = last();
    gesture.trail.push(spotOf(touches[0]));
    if (gesture.use === 'mouse') mouse('mousemove', last());
    if (gesture.use === 'unclear') decide(timeStamp);
    if (gesture.use === 'scroll') program._page_scroll(last().y - before.y);
  }

  function touchend({ targetTouches: touches, type }) {
    if (touches.length > 1) gesture.grip = gripOf(touches);
    if (touches.length > 0) return;
    if (gesture.use === 'unclear' && type !== 'touchcancel') press();
    release();
    gesture = null;
  }

  for (const [type, handle] of Object.entries({ touchstart, touchmove, touchend, touchcancel: touchend })) {
    addEventListener(type, (event) => {
      if (event.target !== canvas || (!gesture && type !== 'touchstart')) return;
      // Both SDL and the browser would make a mouse of it too.
      event.stopImmediatePropagation();
      if (event.cancelable) event.preventDefault();
      handle(event);
    }, { capture: true, passive: false });
  }
}
