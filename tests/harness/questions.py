"""Try the answers of answers.py on a lab's checks."""

from tests.harness.answers import Variant, named_mistakes
from tests.harness.kernel import last_lines, opening
from tests.harness.notebooks import HIDDEN, grading, is_answer, is_test

KIND_ERRORS = (None, "KnownMistake", "WrongAnswer", "AnswerCrashed")


def full_marks(result, cell):
    # nbgrader reads a cell's trailing number as partial credit.
    enough = result.value is None or float(result.value) >= grading(cell)["points"]
    return not result.error and not result.stderr and enough


def faults_in_lab(kernel, blank_cells, solved_cells, variants):
    """Go down the untouched lab, and try every answer at each question."""
    solutions = {}
    for blank, cell in zip(blank_cells, solved_cells, strict=True):
        if is_answer(cell):
            solutions[grading(cell)["grade_id"]] = cell.source
            kernel.run(blank.source)
        elif is_test(cell):
            question = grading(cell)["grade_id"].removesuffix("_test")
            own = [variant for variant in variants if variant.question == question]
            found = faults_in_question(kernel, solutions, question, cell, blank, own)
            yield from (f"{question}: {fault}" for fault in found)
        elif "raises-exception" in blank.metadata.get("tags", []):
            result = kernel.run(blank.source)
            if result.error not in (None, "NotAttempted", "AnswerNotRun"):
                yield f"{opening(blank.source)} gives {result.error} in a blank lab"
        else:
            kernel.run_cleanly(blank.source)
    for unknown in sorted({v.question for v in variants} - set(solutions)):
        yield f"{unknown}: answers.py names it, but the lab has no such question"


def faults_in_question(kernel, solutions, question, test, visible_test, variants):
    if (untouched := kernel.run(test.source)).error != "NotAttempted":
        yield f"a blank gives {untouched.error}\n{last_lines(untouched.message)}"
    required = {"right", "visible-only"} if HIDDEN.search(test.source) else {"right"}
    for kind in sorted(required - {v.kind for v in variants}):
        yield f"answers.py has no {kind} answer"
    unmet = named_mistakes(test.source)
    model = Variant(question, "right", "(the solution)", solutions[question])
    with kernel.forgetting():
        for earlier in needed(variants, [q for q in solutions if q != question]):
            kernel.run_cleanly(solutions[earlier])
        for variant in [model, *(v for v in variants if v.kind != "needs")]:
            try:
                code = variant.code(model.source)
            except (SyntaxError, ValueError) as error:
                yield f"{variant}: {error}"
                continue
            with kernel.forgetting():
                answered = kernel.run(code)
                visible = kernel.run(visible_test.source) if hides(variant) else None
                result = kernel.run(test.source)
            above_steps = result.message.partition("\n\n")[0]
            unmet = {cause for cause in unmet if not above_steps.endswith(cause)}
            if answered.error:
                yield f"{variant}: does not run\n{last_lines(answered.traceback)}"
            elif fault := misjudged(variant, test, visible, result):
                said = result.traceback or result.stderr or result.said
                yield f"{variant}: {fault}\n{last_lines(said)}"
                if variant is model:
                    # The other answers would only repeat this fault.
                    return
    for message in sorted(unmet):
        yield f"no answer in answers.py draws the message {message!r}"


def needed(variants, earlier):
    named = [q for v in variants if v.kind == "needs" for q in v.detail.split()]
    return earlier if named == ["all"] else named


def hides(variant):
    return variant.kind == "visible-only"


def misjudged(variant, test, visible, result):
    if variant.kind == "right":
        return None if full_marks(result, test) else "refused"
    if full_marks(result, test):
        return "accepted"
    if hides(variant) and visible.error:
        return "should pass the visible tests"
    named = result.error == "KnownMistake" and variant.detail in result.message
    if variant.kind == "mistake" and not (named and variant.detail):
        return "not named"
    if result.error not in KIND_ERRORS:
        return "no kind message"
    return None
