// What was typed, kept for this tab alone: it outlasts a reload, and goes when the tab is closed.

const KEY = `draft ${location.pathname}`;

export function keepDraft(draft) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(draft));
  } catch {
    // Storage is full or turned off, and the text is still on the screen.
  }
}

export function keptDraft() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}
