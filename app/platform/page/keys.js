// SDL would take every key. This leaves it those that the program uses, and the browser the rest.
// keys_for() in ../browser.cpp moves the shortcuts that this takes away.

const modifiers = /^(Shift|Control|Alt|AltGraph|Meta)$/;
const withControl = /^([acosvxyz]|Arrow\w+|Home|End|Backspace|Delete)$/;

/** The Latin letter on a key, or else the one at its place on an American keyboard. */
function nameOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  return key.length === 1 && key > '~' && code.startsWith('Key') ? code.slice(3).toLowerCase() : key;
}

function isOurs(event) {
  if (modifiers.test(event.key) || event.getModifierState('AltGraph')) return true;
  if (event.altKey) return false;
  if (event.ctrlKey || event.metaKey) {
    const name = nameOf(event);
    // With Shift these open the browser's tools, bookmarks and so on, and Cmd and an arrow goes back.
    if (event.shiftKey && /^[acovxy]$/.test(name)) return false;
    return withControl.test(name) && !(event.metaKey && name.startsWith('Arrow'));
  }
  return !/^(F\d+|Browser\w+)$/.test(event.key) || event.key === 'F1' || event.key === 'F9';
}

export function shareKeys() {
  const held = new Map();
  addEventListener('keydown', (event) => {
    if (!isOurs(event)) return event.stopImmediatePropagation();
    if (!event.metaKey || modifiers.test(event.key)) return;
    event.preventDefault();  // SDL does this only for Ctrl.
    held.set(event.code, event);
  }, { capture: true });
  // A Mac does not tell of a key that comes up while Cmd is down.
  addEventListener('keyup', ({ key }) => {
    if (key !== 'Meta') return;
    for (const down of held.values()) dispatchEvent(new KeyboardEvent('keyup', down));
    held.clear();
  }, { capture: true });
}
