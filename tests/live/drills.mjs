// When a skill comes back. Run by test_drills.py.

import assert from "node:assert/strict";
import { dayOf, inWords, nextOf, repliesIn, standings } from "../../live/page/drills/record.js";

const START = new Date(2026, 2, 2, 12).getTime();
const FIRST = dayOf(START);
/** Each of `days` is a day's number and its replies, such as "0:rw". */
const replies = (skill, days) =>
  days.split(" ").flatMap((each) => [...each.split(":")[1]].map((letter, place) => ({ at: START + parseInt(each) * 86_400_000 + place, skill, isRight: letter === "r" })));

for (const [days, words, due] of [
  ["0:w", "missed", 1],
  ["0:wrrrrr", "missed", 1],
  ["0:r", "growing", 2],
  ["0:w 1:r", "growing", 3],
  ["0:r 1:r", "growing", 2],
  ["0:r 2:r", "growing", 6],
  ["0:r 2:r 6:r", "secure", 14],
  ["0:r 2:r 6:r 7:w", "missed", 8],
  ["0:r 2:r 6:r 14:r 30:r", "secure", 46],
]) {
  const standing = standings(replies("a", days).reverse(), FIRST + 40).get("a");
  assert.deepEqual([inWords(standing), standing.due - FIRST], [words, due], days);
}

// A clock that is years ahead.
assert.equal(standings(replies("a", "900:w"), FIRST).get("a").due, FIRST + 1);

const record = [...replies("missed", "0:w"), ...replies("due", "-1:r"), ...replies("resting", "0:r")];
const asked = [];
for (let turn = 0; turn < 4; turn++) {
  asked.push(nextOf(["new", "resting", "due", "missed"], standings(record, FIRST + 1), FIRST + 1));
  record.push(...replies(asked.at(-1), "1:r"));
}
assert.deepEqual(asked, ["missed", "due", "new", "resting"]);

assert.deepEqual(repliesIn("junk\n2026-03-02T09:15:00Z dividing wrong\n2026-99-02T09:15:00Z text right\n"), [{ at: Date.UTC(2026, 2, 2, 9, 15), skill: "dividing", isRight: false }]);
