"""Answers to the six fixed exercises, spelt differently from any in their definitions."""

import pytest

from tests.practice.learner import checked
from tests.sampling import slow_unless

HEADINGS = {
    "make_deck": "",
    "card_name": "rank",
    "fisher_yates": "d",
    "cut": "d, at",
    "deal": "d, n, k",
    "round_winner": "a, b",
}
ABOVE = """
S = "Spades Hearts Diamonds Clubs".split()
R = range(2, 15)
N = "Jack Queen King Ace".split()
KEPT = []
rng = random.Random(5)
def swap(d, i, j): d[i], d[j] = d[j], d[i]
"""
FY = "for i in range({}): swap(d, i, {})".format

# One case to a line: the exercise, the mistake to be named, and the body with | between its lines.
CASES = f"""
make_deck - print('hi') | return [(r, s) for s in S for r in R]
make_deck - import collections | C = collections.namedtuple('C', 'a b') | return [C(r, s) for s in S for r in R]
make_deck - d = [[r, s] for s in S for r in R] | rng.shuffle(d) | return d
make_deck - from cardlab import Card | return [Card(r, s) for s in S for r in R]
make_deck no-aces return [(r, s) for s in S for r in range(1, 14)]
make_deck one-and-ace return [(r, s) for r in range(15) for s in S]
make_deck rank-and-suit-swapped return list(itertools.product(S, R))
make_deck list-for-loop-variable return [(r, S) for s in S for r in R]
make_deck list-for-loop-variable return [(list(R), s) for s in S]
make_deck extend-for-append return [x for r in R for s in S for x in (s, r)]
make_deck zip-for-product return list(zip(R, S * 4))
make_deck nested-by-suit return [[[r, s] for s in S] for r in R]
make_deck one-card-repeated return [[2, 'Clubs']] * 52
make_deck misspelt-suit return [(r, s.lower()) for s in S for r in R]
make_deck ranks-as-text return [(r, s) for s in S for r in [*range(2, 11), *N]]
make_deck keeps-state KEPT.extend((r, s) for s in S for r in R) | return KEPT
make_deck keeps-state KEPT[:] = [(r, s) for s in S for r in R] | return KEPT
make_deck returns-in-loop d = [] | for s in S: |     d += [(r, s) for r in R] |     return d
make_deck prints-instead print([(r, s) for s in S for r in R])
make_deck no-return d = [(r, s) for s in S for r in R]
make_deck returns-iterator return itertools.product(R, S)
make_deck wrong-kind return {{(r, s) for s in S for r in R}}
make_deck borrowed import cardlab | return list(cardlab.new_deck())
card_name - return N[rank - 11] if rank > 10 else '%d' % rank
card_name number-for-string return N[rank - 11] if rank > 10 else rank
card_name off-by-one return N[rank - 10] if rank >= 10 else str(rank)
card_name off-by-one return ([str(n) for n in range(2, 11)] + N)[rank]
card_name off-by-one return ([str(n) for n in range(2, 11)] + N)[rank - 3]
card_name off-by-one return dict(zip(range(10, 14), N)).get(rank, str(rank))
card_name queen-and-king-swapped return 'Jack King Queen Ace'.split()[rank - 11] if rank > 10 else str(rank)
card_name first-character-only return N[rank - 11] if rank > 10 else '234567891'[rank - 2]
card_name knight return 'Jack Knight Queen King'.split()[rank - 11] if rank > 10 else str(rank)
card_name ranks-as-text return 'Jack' if rank == '11' else str(rank)
card_name index-out-of-range return str(rank) if str(rank) <= '10' else N[rank - 11]
card_name some-ranks-unnamed return dict(zip(range(11, 15), N))[rank]
card_name spelling return N[rank - 11].upper() if rank > 10 else str(rank)
card_name prints-instead print(N[rank - 11] if rank > 10 else rank)
card_name borrowed import cardlab | return cardlab.card_name(rank)
fisher_yates - print(d) | {FY("len(d)", "random.randint(0, i)")}
fisher_yates - {FY("len(d) - 1", "rng.choice(range(i, len(d)))")} | return list(d)
fisher_yates - {FY("len(d)", "random.SystemRandom().randrange(i + 1)")}
fisher_yates - {FY("len(d)", "random.getrandbits(40) % (i + 1)")}
fisher_yates - new = [] | while d: new.insert(random.randint(0, len(new)), d.pop()) | d += new
fisher_yates - new = [] | while d: c = random.choice(d); d.remove(c); new.append(c) | d += new
fisher_yates - o = [] | while len(o) < len(d): |     j = random.randrange(len(d)) |     if j not in o: o.append(j) | d[:] = [d[j] for j in o]
fisher_yates any-position {FY("len(d)", "int(random.random() * len(d))")}
fisher_yates any-position {FY("len(d)", "rng.randrange(len(d))")}
fisher_yates random-pairs for _ in d: swap(d, random.randrange(len(d)), random.randrange(len(d)))
fisher_yates random-pairs for _ in range(100): swap(d, random.randrange(len(d)), random.randrange(len(d)))
fisher_yates never-stays {FY("len(d) - 1", "random.randint(i + 1, len(d) - 1)")}
fisher_yates skips-a-position {FY("len(d) - 2", "random.randint(i, len(d) - 1)")}
fisher_yates skips-a-position {FY("len(d) - 2, 0, -1", "random.randint(0, i)")}
fisher_yates past-the-end {FY("len(d)", "random.randint(i, len(d))")}
fisher_yates biased {FY("len(d)", "round(random.random() * i)")}
fisher_yates keeps-neighbours d.sort(key=lambda c: random.randint(0, 30))
fisher_yates overwrites for i in range(len(d)): j = random.randint(0, i); d[j] = d[i]; d[i] = d[j]
fisher_yates with-replacement d[:] = random.choices(d, k=len(d))
fisher_yates with-replacement return random.choices(d, k=len(d))
fisher_yates shuffles-a-copy return sorted(d, key=lambda c: random.random())
fisher_yates shuffles-a-copy return [d.pop(random.randrange(len(d))) for _ in d[:]]
fisher_yates unchanged d = sorted(d, key=lambda c: random.random())
fisher_yates same-every-time r = random.Random(4) | {FY("len(d)", "r.randint(0, i)")}
fisher_yates borrowed d[:] = rng.sample(d, len(d))
cut - new = d.copy() | for _ in range(at): new.append(new.pop(0)) | return new
cut - import collections | q = collections.deque(d) | q.rotate(-at) | return list(q)
cut - return (d + d)[at : at + len(d)]
cut - return list(itertools.islice(itertools.cycle(d), at, at + len(d)))
cut loses-a-card return d[at:] + d[: at - 1]
cut loses-a-card return d[at:-1] + d[:at]
cut repeats-a-card return d[at - 1 :] + d[:at]
cut old-order return list(d)
cut changes-the-original d[:] = d[at:] + d[:at] | return list(d)
cut changes-the-original top = d[:at] | del d[:at] | return d + top
cut ignores-at return [*d[26:], *d[:26]]
cut wrong-end n = len(d) - at | return d[n:] + d[:n]
cut two-piles return d[:at], d[at:]
cut returns-iterator it = itertools.chain(d[at:], d[:at]) | list(it) | return it
cut returns-iterator return itertools.chain(d[at:], d[:at])
cut same-list return d[at:] + d[:at] if at else d
cut no-return return d[at:].extend(d[:at])
deal - h = [[] for _ in range(n)] | for i in range(n * k): h[i % n].append(d.pop(0)) | return tuple(h)
deal - h = [d[i::n][:k] for i in range(n)] | for x in sum(h, []): d.remove(x) | return h
deal groups-by-hand-size g = list(zip(*[iter(d)] * k)) | return [[t[i] for t in g] for i in range(n)]
deal unnamed g = list(zip(*[iter(d)] * k))[:k] | del d[: n * k] | return [[t[i] for t in g] for i in range(n)]
deal in-blocks return list(zip(*[iter(d)] * k))[:n]
deal leaves-the-cards return [d[i : n * k : n] for i in range(n)]
deal leaves-the-cards h = [d[i : n * k : n] for i in range(n)] | d = d[n * k :] | return h
deal one-hand-shared h = [[]] * n | for i in range(n * k): h[i % n] += [d.pop(0)] | return h
deal from-the-bottom h = [d[::-1][i : n * k : n] for i in range(n)] | del d[-n * k :] | return h
deal from-the-bottom h = [d[-n * k :][i::n] for i in range(n)] | del d[-n * k :] | return h
deal whole-deck return [d[i::n] for i in range(n)]
deal whole-deck h = [[] for _ in range(n)] | while d: |     for x in h: x.append(d.pop(0)) | return h
deal not-transposed t = list(zip(*[iter(d)] * n))[:k] | del d[: n * k] | return t
deal removes-while-looping h = [[] for _ in range(n)] | for i in range(n * k): h[i % n].append(d.pop(i)) | return h
deal removes-the-wrong-cards h = [d[i : n * k : n] for i in range(n)] | for c in d: |     if any(c in x for x in h): d.remove(c) | return h
deal removes-the-wrong-cards h = [d[i : n * k : n] for i in range(n)] | del d[:k] | return h
deal returns-in-loop h = [[] for _ in range(n)] | for _ in range(k): |     for x in h: x.append(d.pop(0)) |     return h
deal keeps-state KEPT.extend([] for _ in range(n)) | for i in range(n * k): KEPT[i % n].append(d.pop(0)) | return KEPT
round_winner - return {{1: 1, -1: 2}}.get((a[0] > b[0]) - (a[0] < b[0]))
round_winner suits-break-ties return 1 if (a[0], S.index(a[1])) > (b[0], S.index(b[1])) else 2
round_winner suits-break-ties return None if a == b else 1 if a[0] > b[0] else 2 if a[0] < b[0] else 1 + (a < b)
round_winner tie-goes-to-a-player return 1 if a[0] > b[0] else 2
round_winner tie-goes-to-player-1 return 2 if a[0] < b[0] else 1
round_winner winner-reversed return None if a[0] == b[0] else 1 + (a[0] > b[0])
round_winner aces-low x, y = [1 if c[0] == 14 else c[0] for c in (a, b)] | return None if x == y else 1 + (x < y)
round_winner returns-the-card return None if a[0] == b[0] else max(a, b)
round_winner tie-is-not-none return 'tie' if a[0] == b[0] else 1 + (a[0] < b[0])
round_winner not-1-or-2 return None if a[0] == b[0] else a[0] > b[0]
round_winner out-by-one return None if a[0] == b[0] else int(a[0] < b[0])
cut list-is-not-a-pile return [d.draw()]
cut keeps-state KEPT.append(1) | return d[at:] + d[:at] if len(KEPT) != 60 else []
cut assigned-inside KEPT += d | return KEPT
round_winner - return None if a.rank == b.rank else 1 if a.rank > b.rank else 2
round_winner - return None if a[0] == b[0] else 1 + (a < b) if type(a) is tuple else 0
round_winner - return None if a.rank.name == b.rank.name else 1 + (max(a, b) == (b[0], b.suit))
round_winner pair-has-no-names return 1 if (a[0], a[1]).rank > b.rank else 2
"""  # noqa: E501


@pytest.mark.parametrize(
    "case",
    slow_unless(lambda case: case.startswith("round_winner"), CASES.strip().splitlines()),
    ids=lambda case: case[:60],
)
def test_verdict(case):
    name, mistake, body = case.split(" ", 2)
    lines = "".join(f"\n    {line}" for line in body.split(" | "))
    report = checked(f"{ABOVE}def {name}({HEADINGS[name]}):{lines}", name, search=False)
    assert ("-" if report.passed else report.mistake or "unnamed") == mistake, report
