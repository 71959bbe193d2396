// Small values in Web Storage, which, unlike IndexedDB, can be used while a page starts or closes. A browser that
// blocks storage throws at any use of it.

const PREFIX = "puz-playground/1/";

type Area = "localStorage" | "sessionStorage";

/** Returns null if there is no such value, or if it cannot be read. */
export function recall(key: string, area: Area = "localStorage"): unknown {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** Stores a value, or removes it if it is null. Returns whether the browser has allowed that. */
export function remember(key: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function keysStartingWith(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
