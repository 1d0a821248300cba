"""Changes to try, from slips that look wrong to bold guesses. `patterns` says how to read them."""

from cardlab_tutor.diagnosis.repair.patterns import table

SLIPS = table(r"""
uses-none used: A.sort() => sorted(A)
uses-none used: A.reverse() => A[::-1]
uses-none: A = B.G(*R) => B.G(R) | B.G(R)\nA = B
uses-none: return B.G(*R) => B.G(R)\nreturn B
uses-none: return B.shuffle(C) => B.shuffle(C)\nreturn C
uses-none line: A(B.G(C)) => B.G(C)\nA(C)
prints-instead line: print(A) => return A
result-unused line unused: A => return A | V = A | V += A
compares-for-assigns line: A == B => A = B
returns-the-error: return E(*R) => raise E(R)
equals-plus: A = +B => A += B
square-for-round: A.M[B] => A.M(B)
round-for-square: V(A) => V[A]
not-called used: A.M => IT()
not-called used: F => F() | F(V)
append-takes-one: A.append(B, C, *R) => A.append((B, C, R))
unnamed-key: A.sort(B, *R) => A.sort(R, key=B)
unnamed-key: sorted(A, B, *R) => sorted(A, R, key=B)
called-too-soon: A.on_click(B(*R)) => A.on_click(B)
test-for-empty: A == Z => len(A) == 0
test-for-empty: A is Z => len(A) == 0
test-for-empty: A != Z => len(A) > 0
test-for-empty: A is not Z => len(A) > 0
parameter-rebound P: P = A => P[:] = A
not-a-copy: V = U => V = list(U)
one-list-repeated: [A] * B => [A for _ in range(B)]
no-start first X: A => X = 0\nIT | X = False\nIT | X = ""\nIT | X = []\nIT | X = None\nIT
""")
SMALL = table(r"""
off-by-one term int held: A => A + 1 | A - 1
off-by-one: A + 1 => A
off-by-one: A - 1 => A
off-by-one: range(A) => range(1, A)
comparison: not A => A
comparison: A < len(B) => 0 <= A < len(B)
wrong-value constant int: A => O
wrong-value used: [] => {} | [0] | [""]
wrong-end: A.pop() => A.pop(0)
wrong-end: A.pop(B) => A.pop()
wrong-end: A.insert(B, C) => A.append(C)
wrong-end: A.append(B) => A.insert(0, B)
random-range looped: A.randint(B, C) => A.randint(0, V) | A.randint(V, len(P) - 1)
random-range looped: A.randrange(*R) => A.randrange(V + 1) | A.randrange(V, len(P))
reversed-order: S(*R) => S(R, reverse=True)
reversed-order: A.sort(*R) => A.sort(R, reverse=True)
wrong-method: S(A) => S(A, key=len) | S(A, key=A.get) | S(A, key=lambda item: item[1])
wrong-method: A.sort() => A.sort(key=len) | A.sort(key=lambda item: item[1])
missing-part: F(*R) => F(V, R) | F(R, V)
not-spread: zip(A) => zip(*A)
not-spread stopped: A(B, C, *R) => A([B, C, R])
leaves-the-loop: break => continue
leaves-the-loop: continue => break
return-for-yield lazy looped: return A => yield A
replaces-the-total looped: A = B => A += B
replaces-the-total looped: A[B] = C => A.setdefault(B, C) | A[B] = A.get(B, 0) + C
replaces-the-total looped: A[B] = [C] => A.setdefault(B, []).append(C)
""")
LARGER = table(r"""
result-unused line: A(*R) => return IT
wrong-value: return => return K | return V
wrong-value constant returned: A => K
empty-case first P: A => if len(P) == 0:\n    return K\nA | if P == 0:\n    return K\nA
wrong-value: A += 1 => A += V
starting-value constant assigned int: A => float("-inf") | float("inf")
returns-in-loop looped: return A => V = A | V += A
wrong-end: A[B:] => A[:B]
wrong-end: A[:B] => A[B:]
may-be-absent stopped used: A[B] => A.get(B, 0) | A.setdefault(B, [])
may-be-absent stopped: A[B] += C => A[B] = A.get(B, 0) + C
may-be-absent test whole: A => H and A
may-be-absent stopped step: A => if H:\n    A
""")
WRAPPERS = table(r"""
off-by-one term int: A => A + 1 | A - 1
comparison test whole: A => not A
loop-source source: A => range(A) | range(len(A)) | enumerate(A)
wrong-kind term loose: A => list(A) | int(A) | tuple(A) | len(A) | set(A) | sum(A)
wrong-kind term loose number: A => str(A)
wrong-kind term loose str: A => A.split()
wrong-kind term loose list: A => " ".join(A) | "".join(A)
item-or-list term loose: A => [A]
item-or-list used: A[B] => A[B:] | A[:B]
whole-for-part term items: A => A[0] | A[1] | A[-1] | A[1:] | A[:-1]
whole-for-part term dict: A => A.values() | A.items()
reversed-order term dict: A => sorted(A)
place-for-item term int: A => V[A]
item-for-place term returned: A => P.index(A)
reversed-order term items: A => A[::-1] | sorted(A)
wrong-sign term number: A => -A | abs(A) | max(0, A)
untidy-text term str: A => A.lower() | A.upper() | A.strip() | A.replace(" ", "")
rounding term float: A => round(A) | round(A, 1) | round(A, 2) | int(A)
rounding: round(A) => round(A, 1) | round(A, 2) | -(-A // 1)
rounding: A // B => (A + B - 1) // B
""")
BOLD = table(r"""
comparison test whole: A => A and L | A or L | L or A | L and A
missing-test step looped: A => if L:\n    A
wrong-value: return V => return None | return False | return True | return 0 | return -1
missing-part used: A.M(B) => A.M(B, V) | A.M(B, 0) | A.M(B, 1)
comparison: return A => return len(V) == 0
wrong-value used: A => T
may-be-absent stopped statement: A => if not H:\n    return K\nA
unfinished term: A => F(A)
wrong-method: len(A) => F(A)
""")
BOLDEST = table(r"""
missing-part term held items: A => A + Y | Y + A
missing-part term held number: A => A + Y | A - Y | A * Y | A % Y
missing-part term number: A => A / N | A // N | A * N | A % N | A - N
comparison test whole: A => A and Q | A or Q
missing-test step looped: A => if Q:\n    A
""")
