"""Words that every game's commentary needs."""


def plural(count: int, thing: str) -> str:
    """A count and its noun: "1 card", "1,150 rounds", "2 sixes"."""
    ending = "" if count == 1 else "es" if thing.endswith("x") else "s"
    return f"{count:,} {thing}{ending}"
