// The builder knows lists, formations and lines by their places, which some steps move. An edit is made on
// the page as it is on the screen, so it must follow its target through the steps taken since that was drawn.

/**
 * A list, a formation in it, and a line in that, as far as they apply. Each is counted from 0.
 * @typedef {number[]} Place
 * @typedef {{kind: "remove" | "insert" | "raise", place: Place}} Shift
 */

/** Steps that need no open formation. */
const LIST_STEP = /^(open-formation|add-formation|copy-list|remove-list)/;
/** Steps that need no open list either. */
const ARMY_STEP = /^(save|submit|finish|open-list|add-list)/;

/**
 * @param {Place} start
 * @param {Shift[]} shifts
 * @returns {number | null} its place among its neighbours now, or null if it has been removed
 */
function follow(start, shifts) {
  const place = [...start];
  for (const shift of shifts) {
    const depth = shift.place.length - 1;
    const isNeighbour = depth < place.length && shift.place.slice(0, depth).every((at, level) => at === place[level]);
    if (!isNeighbour) continue;
    const [own, at] = [place[depth], shift.place[depth]];
    if (shift.kind === "remove" && own === at) return null;
    if (shift.kind === "remove" && own > at) place[depth] -= 1;
    if (shift.kind === "insert" && own >= at) place[depth] += 1;
    if (shift.kind === "raise" && own === at && at > 0) place[depth] -= 1;
    if (shift.kind === "raise" && own === at - 1) place[depth] += 1;
  }
  return place.at(-1);
}

/**
 * @param {Record<string, string>} fields
 * @returns {Place} what is open
 */
function openPlace(fields) {
  return fields.formation === "" ? [Number(fields.list)] : [Number(fields.list), Number(fields.formation)];
}

/**
 * @param {string} name
 * @param {Place} open
 * @param {Shift[]} shifts
 * @returns {string | null} the field's name now, or null if what it belongs to has been removed
 */
function followField(name, open, shifts) {
  const [, stem, line, rest] = name.match(/^(count|line)-(\d+)(.*)$/) ?? [];
  if (stem) {
    const now = follow([...open, Number(line)], shifts);
    return now === null ? null : `${stem}-${now}${rest}`;
  }
  if (name.startsWith("formation-") && follow(open, shifts) === null) return null;
  if (name.startsWith("list-") && follow(open.slice(0, 1), shifts) === null) return null;
  return name;
}

/**
 * @param {string} step
 * @param {Place} open
 * @param {Shift[]} shifts
 * @returns {string} the step now. One whose target has been removed only saves.
 */
function followStep(step, open, shifts) {
  const [verb, object] = step.split(" ");
  const around = ARMY_STEP.test(verb) ? [] : LIST_STEP.test(verb) ? open.slice(0, 1) : open;
  if (!/^(open-list|open-formation|more|fewer|remove-line)$/.test(verb)) {
    return follow(around, shifts) === null ? "save" : step;
  }
  const now = follow([...around, Number(object)], shifts);
  return now === null ? "save" : `${verb} ${now}`;
}

/**
 * @param {Record<string, string>} fields as they were on the screen, with the step in `do`
 * @param {Shift[]} shifts
 * @returns {Record<string, string>} the same edit, for the list as it is now
 */
function followEdit(fields, shifts) {
  const open = openPlace(fields);
  const followed = {};
  for (const [name, value] of Object.entries(fields)) {
    const now = followField(name, open, shifts);
    if (now !== null) followed[now] = value;
  }
  followed.list = String(follow(open.slice(0, 1), shifts) ?? 0);
  followed.formation = open.length > 1 ? String(follow(open, shifts) ?? "") : "";
  followed.do = followStep(fields.do, open, shifts);
  return followed;
}

/**
 * @param {Record<string, string>} fields an edit that the server has taken
 * @param {number} openList the list that is open after it
 * @returns {Shift[]} what it moved
 */
function shiftsOf(fields, openList) {
  const [verb, object] = fields.do.split(" ");
  const [list, formation] = openPlace(fields);
  switch (verb) {
    case "remove-line": return [{ kind: "remove", place: [list, formation, Number(object)] }];
    case "remove-formation": return [{ kind: "remove", place: [list, formation] }];
    case "copy-formation": return [{ kind: "insert", place: [list, formation + 1] }];
    case "raise-formation": return [{ kind: "raise", place: [list, formation] }];
    case "remove-list": return [{ kind: "remove", place: [list] }];
    case "add-list":
    case "copy-list": return [{ kind: "insert", place: [openList] }];
    default: return [];
  }
}
