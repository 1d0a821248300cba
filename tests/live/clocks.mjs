// Two rules of merging that careless.mjs does not reach. Run by test_careless.py.

import assert from "node:assert/strict";
import { caughtUp, digest, joined, merge } from "../../live/page/kept/history.js";

assert.deepEqual(joined([{ a: 5, b: 1 }, { a: 2, c: 1 }]), { a: 5, b: 1, c: 1 });

// A download that was then edited in another program.
const known = { clock: { a: 1 }, digest: digest("one") };
const edited = { text: "in Colab", ...caughtUp(known, "in Colab", "") };
assert.deepEqual(merge([{ text: "one", clock: { a: 1 } }, edited], "").texts, ["in Colab"]);
assert.deepEqual(merge([{ text: "two", clock: { a: 2 } }, edited], "").texts, ["two", "in Colab"]);
