"""How far a measured figure may be from the true one."""

import math

Z_95 = 1.96


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """The 95% confidence interval of a share. Wilson's form stays sensible near 0 and 1.

    >>> [round(end, 3) for end in wilson(8, 10)]
    [0.49, 0.943]
    """
    if not trials:
        return 0, 1
    middle = (successes + Z_95**2 / 2) / (trials + Z_95**2)
    reach = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    return max(0, middle - reach / (trials + Z_95**2)), min(1, middle + reach / (trials + Z_95**2))


def share_text(successes: float, trials: int) -> str:
    """A share with its interval, such as "80.0% (49.0% to 94.3%)"."""
    return "{:.1%} ({:.1%} to {:.1%})".format(successes / (trials or 1), *wilson(successes, trials))
