"""The ways in which a check can fail."""

from geoteach.check.display import for_error_box


class CheckFailed(AssertionError):
    """A failed check: an ordinary failed test, shown without a traceback."""

    heading = "Not yet"
    names_cause = False

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of the stack.
        return for_error_box(f"{self.heading}. {self}")


class NotAttempted(CheckFailed):
    """The question has no answer yet."""

    heading = "Not attempted"


class AnswerNotRun(NotAttempted):
    """The answer's cell, or one above it, has not run in this kernel."""

    heading = "Not run"


class KnownMistake(CheckFailed):
    """The author foresaw this answer. The cause comes last, above any steps."""


class WrongAnswer(CheckFailed):
    """The answer is wrong in some other way."""


class AnswerCrashed(WrongAnswer):
    """The answer stopped with an error."""


class AnswerMisnamed(WrongAnswer):
    """The answer has a name like the one that was asked for."""


def explained(message: str) -> WrongAnswer:
    """Make a failure whose message needs no further clue."""
    failure = WrongAnswer(message)
    failure.names_cause = True
    return failure


class FaultyCheck(ValueError):
    """The check itself is written wrongly, whatever the answer."""
