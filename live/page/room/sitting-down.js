// Which of this computer's students is the one who has just joined.

import { ask } from "../dialog.js";
import { isSameName } from "../kept/names.js";
import { giveName } from "../people.js";

/** @import { Student } from "../kept/student.js" */
/** @import { Site } from "../site.js" */

/** A name alone does not show that the work under it is theirs. @param {Student} current @param {string} name */
async function namesakeWhoIsThem(current, name) {
  const namesake = isSameName(name, current.name) ? current : current.namesake(name);
  const isAtTheKeys = namesake === current && current.sitting?.isConfirmed && !current.ids.some((id) => id.startsWith("room-"));
  if (!namesake?.works().length || isAtTheKeys) return namesake;
  const body = [`${namesake.name} has work on this computer already. If that is you, it is kept in the room too.`];
  return (await ask("Is that you?", body, { "That is me": null, "It is another student with my name": null })) === "That is me" ? namesake : undefined;
}

/** Makes them the student who is working here. @param {Student} current @param {string} name @param {string} mark their id in the room @param {Site} site */
export async function sitDown(current, name, mark, site) {
  const isUnnamed = !current.name && current.works().length > 0;
  let next = isUnnamed ? await giveName(current, name, site) : undefined;
  next ??= [current, ...current.others()].find(({ ids }) => ids.includes(mark));
  next ??= (await namesakeWhoIsThem(current, name)) ?? (current.name || isUnnamed ? current.newcomer() : current);
  // They may have typed under the last student's name first.
  if (next.id !== current.id && current.name) await (await site.files()).changeStudent(current, site, { takesWork: true, name, next });
  next.name = name;
  next.addIds([mark]);
  next.choose();
  return next;
}
