/** Rebuilds a view from the one before. `game/views/differences.py` has the format. */

/** @type {(old: any, difference: any) => any} */
export function changed(old, difference) {
  if (Array.isArray(difference)) return difference[0];
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, part] of Object.entries(difference)) copy[key] = changed(old[key], part);
  return copy;
}
