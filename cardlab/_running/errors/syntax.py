from cardlab._running.errors.explanation import Explanation


def diagnose(error: SyntaxError) -> Explanation:
    return Explanation()
