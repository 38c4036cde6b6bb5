"""The class on one page: marks, hard questions, common mistakes, who to look at."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass

from geoteach_course.grading.marks import CRASHED, NOT_ATTEMPTED, Question
from geoteach_course.grading.results.pages import render
from geoteach_course.grading.results.students import StudentResult

_BANDS = 10
_LOW_SHARE = 0.4
_MOST_MISTAKES = 8
_SEVERAL = 2


@dataclass
class _Difficulty:
    question: Question
    share: float | None
    not_attempted: int
    crashed: int
    unmarked: int


def class_report(lesson: str, rows: list[StudentResult]) -> str:
    """Return the report as a page that opens offline."""
    scores = [row.score for row in rows if row.score is not None]
    most = max((row.max_score for row in rows), default=0.0)
    bands = Counter(min(int(_BANDS * s / (most or 1)), _BANDS - 1) for s in scores)
    # The lines above the last quote each student's own values.
    mistakes = Counter(
        (question.id, _cause_in(question.message))
        for row in rows
        for question in row.questions
        if question.known_mistake
    )
    libraries = Counter(
        library
        for row in rows
        for library in sorted({q.missing_library or "" for q in row.questions})
        if library
    )
    return render(
        "report.html",
        title=lesson,
        statuses=Counter(row.status for row in rows).most_common(),
        scores=scores,
        most=most,
        mean=statistics.fmean(scores or [0]),
        median=statistics.median(scores or [0]),
        bands=[bands[band] for band in range(_BANDS)],
        unmarked=sum(len(row.unmarked) for row in rows),
        questions=_hardest_first(rows),
        by_id={question.id: question for row in rows for question in row.questions},
        libraries=[entry for entry in libraries.most_common() if entry[1] >= _SEVERAL],
        mistakes=mistakes.most_common(_MOST_MISTAKES),
        flagged=[row for row in rows if row.flags],
        attention=[(row, why) for row in rows if (why := _concerns(row))],
    )


def _hardest_first(rows: list[StudentResult]) -> list[_Difficulty]:
    answers: dict[str, list[Question]] = defaultdict(list)
    for row in rows:
        for question in row.questions:
            answers[question.id].append(question)
    table = []
    for given in answers.values():
        unmarked = sum(question.points is None for question in given)
        blank = sum(question.outcome == NOT_ATTEMPTED for question in given)
        crashed = sum(question.outcome == CRASHED for question in given)
        # Until all are marked, the blank answers' zeros would speak for the class.
        share = None if unmarked else _share(given)
        table.append(_Difficulty(given[0], share, blank, crashed, unmarked))
    return sorted(table, key=lambda entry: (entry.share is None, entry.share))


def _share(questions: list[Question]) -> float | None:
    marked = [question for question in questions if question.points is not None]
    available = sum(question.max_points for question in marked)
    return sum(q.points or 0.0 for q in marked) / available if available else None


def _concerns(row: StudentResult) -> str:
    if row.score is None:
        return f"{row.status}: {'; '.join(row.notes)}"
    share = _share(row.questions)
    low = share is not None and share < _LOW_SHARE
    concerns = [f"{share:.0%} of the points marked so far"] if low else []
    concerns += [
        note
        for note in row.notes
        if not note.startswith(
            ("late", "unmarked", "metadata", "duplicated", "answer found")
        )
    ]
    return "; ".join(concerns)


def _cause_in(message: str) -> str:
    """Return the last line of a message, above the steps that a blank line starts."""
    return message.strip().partition("\n\n")[0].rpartition("\n")[2]
