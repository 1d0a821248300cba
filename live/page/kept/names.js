// A student's name, and the worksheet's cell that shows it.

export const NAME_CELL = "student-name";
const SIGNATURE = /^([ \t]*student_name[ \t]*=[ \t]*)["'“‘](.*?)["'”’](?=[ \t;]*(?:#.*)?$)/m;

/** A name that is safe between quotes in Python. @param {unknown} name */
export function tidyName(name) {
  return String(name ?? "").normalize("NFC").replace(/[\p{Cc}\p{Cs}\\"\s]+/gu, " ").trim().slice(0, 80);
}

/** The name that some code gives to `student_name`. @param {string} code */
export function signature(code) {
  return tidyName(code.match(SIGNATURE)?.[2]);
}

/** @param {string} name */
const wordsOf = (name) => name.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [name];

/** @param {string} one @param {string} other */
export const isSameName = (one, other) => Boolean(one) && wordsOf(one).join() === wordsOf(other).join();

/** Whether a signature is that name, or a group's that has it. @param {string} signed @param {string} name */
export const isSignedBy = (signed, name) => [signed, ...signed.split(/[,;&+/]|\band\b/)].some((each) => isSameName(name, each));

/** Whether a new name only mends a letter or two, or adds a surname. @param {string} before @param {string} after */
export function isCorrection(before, after) {
  const [old, now] = [wordsOf(before), wordsOf(after)];
  const [short, long] = [old.join(" "), now.join(" ")].sort((a, b) => a.length - b.length);
  let [start, end] = [0, 0];
  while (start < short.length && short[start] === long[start]) start++;
  while (start + end < short.length && short.at(-1 - end) === long.at(-1 - end)) end++;
  // Ben and Bea differ by a letter too, so a first name must stay as it is.
  return old[0] === now[0] && (old.length === 1 || long.length - start - end <= 2);
}

/** The cell with that signature in place of any other. @param {string} code @param {string} name */
function withSignature(code, name) {
  return SIGNATURE.test(code) ? code.replace(SIGNATURE, (_, start) => `${start}"${name}"`) : `${code}\nstudent_name = "${name}"`.trimStart();
}

/** The name is kept in one place, and the cell is given it as it is shown. @param {string} code @param {string} name */
export const signedAs = (code, name) => (!name || isGroups(code, name) ? code : withSignature(code, name));

/** The cell as it is saved: only a group's signature stays in it. @param {string} code @param {string} name */
export const unsigned = (code, name) => (isGroups(code, name) || !SIGNATURE.test(code) ? code : withSignature(code, ""));

/** @param {string} code @param {string} name */
const isGroups = (code, name) => isSignedBy(signature(code), name) && !isSameName(name, signature(code));
