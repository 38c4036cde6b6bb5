"""Recognise rounding, and the slips of arithmetic that relate two sets of numbers."""

from collections.abc import Iterator

import numpy as np

from geoteach.check.forms import Rules

_MOST_DECIMALS = 10


def fewest_decimals(values: np.ndarray) -> int:
    """Find how far values may sensibly be rounded, from their typical size.

    Two significant digits must stay, and three if no decimal does.

    >>> [fewest_decimals(np.array([size])) for size in (0.004, 0.7, 2.5, 31.2, 950.5)]
    [4, 2, 1, 1, 0]
    """
    sizes = np.abs(values[np.isfinite(values)])
    sizes = sizes[sizes > 1e-12 * sizes.max(initial=0)]
    if not sizes.size:
        return 0
    typical = np.quantile(sizes, 0.5, method="lower")
    return 0 if typical >= 100 else max(1, 1 - int(np.floor(np.log10(typical))))


def is_rounded(found: np.ndarray, wanted: np.ndarray, fewest: int) -> bool:
    """Say whether all values were rounded alike. A half may go either way."""
    for decimals in range(fewest, _MOST_DECIMALS):
        half = 0.500001 * 10.0**-decimals
        if not np.allclose(found, wanted, 0, half, equal_nan=True):
            return False
        if np.allclose(found, found.round(decimals), 1e-14, 0, equal_nan=True):
            return True
    return False


def numeric_cause(found: np.ndarray, wanted: np.ndarray, rules: Rules) -> str:
    known = np.isfinite(wanted)
    if (np.isfinite(found) != known).any() or not found[known].any():
        return ""
    found, wanted = found[known], wanted[known]
    if not rules.allow_rounding and is_rounded(found, wanted, 0):
        return "The fault is rounding. This question needs the unrounded result."
    if is_rounded(found, wanted, 1):
        return "Too much was rounded away. Keep more decimals, or do not round."
    if (found == np.trunc(wanted)).all() or is_rounded(found, wanted, 0):
        return "The decimals are lost. Check for `round`, `int` or `//`."
    with np.errstate(all="ignore"):
        for slipped, fact, advice in _slips(found, wanted):
            if np.isfinite(slipped).all() and (
                np.allclose(found, slipped, 1e-5, 1e-9 * np.abs(slipped).max())
                or is_rounded(found, slipped, fewest_decimals(slipped) + 1)
            ):
                # The fact would let the right value be worked out from the wrong one.
                return f"{fact} {advice}" if rules.reveal else advice
    return ""


def _slips(
    found: np.ndarray, wanted: np.ndarray
) -> Iterator[tuple[np.ndarray, str, str]]:
    """List what common slips would give, with a fact and some advice for each."""
    percent = "Check the units: is a fraction or a percentage asked for?"
    metres = "Check each large number, and units such as metres and kilometres."
    yield wanted * 100, "That is 100 times too large.", percent
    yield wanted / 100, "That is 100 times too small.", percent
    for factor in (1000, 1_000_000):
        yield wanted * factor, f"That is {factor:,} times too large.", metres
        yield wanted / factor, f"That is {factor:,} times too small.", metres
    yield -wanted, "The sign is reversed.", "Check the order of any subtraction."
    variety = len(np.unique(wanted))
    # Small whole numbers are related in many ways by chance.
    if variety < 3 and all(n == round(n) and abs(n) <= 10 for n in wanted):
        return
    for whole in (1, 100):
        if ((wanted >= 0) & (wanted <= whole)).all():
            fact = f"That is {whole} minus the right value."
            yield whole - wanted, fact, "Did you measure the opposite share?"
    yield np.abs(wanted), "The minus signs are lost.", "Keep the sign of each value."
    advice = "Is a square root missing, or a square not needed?"
    yield wanted**2, "That is the right value squared.", advice
    advice = "Is a square root not needed, or a square missing?"
    yield np.sqrt(wanted), "That is its square root.", advice
    for logged in (np.log(wanted), np.log10(wanted), np.log1p(wanted)):
        yield logged, "That is its logarithm.", "Is it still on a log scale?"
    advice = "Is an `np.exp` not needed, or is an `np.log` missing?"
    yield np.exp(wanted), "That is its exponential.", advice
    if variety >= 3:
        shift, factor = np.mean(found - wanted), found @ wanted / (wanted @ wanted)
        advice = "Every value is off by the same amount."
        yield wanted + shift, f"The gap is {shift:.4g}.", advice
        advice = "Every value is off by the same factor."
        yield wanted * factor, f"Yours are {factor:.4g} times the right ones.", advice
