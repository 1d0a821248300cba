"""Whether an answer keeps to its exercise's `require` and `forbid`."""

import ast
from types import FrameType
from typing import Any

from cardlab._guard.watch import MOST_STEPS, Watch
from cardlab_tutor.runner.observations import Breach
from cardlab_tutor.runner.tasks import Task
from cardlab_tutor.source.constructs import RECURSION, pieces_of, uses
from cardlab_tutor.source.source_lookup import place_in


class RuleWatch(Watch):
    """Also notes which lines run, since a loop that never does meets no rule."""

    def __init__(self, task: Task, most_steps: int) -> None:
        super().__init__(task.forbid, most_steps)
        self.lines: set[tuple[str, int]] = set()
        self.recursed_at: tuple[str, int] | None = None

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if (tracer := super()._on_call(frame, event, arg)) and not self.recursed_at:
            below = frame.f_back
            while below and below.f_code is not frame.f_code:
                below = below.f_back
            if below and frame.f_code.co_name != "<genexpr>":
                self.recursed_at = below.f_code.co_filename, below.f_lineno
        return tracer

    def _on_step(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.lines.add((frame.f_code.co_filename, frame.f_lineno))
        return super()._on_step(frame, event, arg)


def watch_for(task: Task, most_steps: int = MOST_STEPS) -> Watch:
    has_rules = task.require or task.banned
    return RuleWatch(task, most_steps) if has_rules else Watch(task.forbid, most_steps)


def breach_by(answer: Any, task: Task, watch: Watch) -> Breach | None:
    """For an answer that has been tried on every case under that watch."""
    if not isinstance(watch, RuleWatch):
        return None
    if RECURSION in task.banned and watch.recursed_at:
        return Breach(RECURSION, place_in(*watch.recursed_at))
    if RECURSION in task.require and not watch.recursed_at:
        return Breach(RECURSION)
    banned, required = ([r for r in each if r != RECURSION] for each in (task.banned, task.require))
    if (pieces := pieces_of(answer) if banned or required else []) is None:
        return Breach([*banned, *required][0], is_unread=True)
    for rule in banned:
        for filename, node in sorted(uses(rule, pieces), key=lambda each: each[1].lineno):
            return Breach(rule, place_in(filename, node.lineno))
    for rule in required:
        if not any(_ran(filename, node, watch) for filename, node in uses(rule, pieces)):
            return Breach(rule)
    return None


def _ran(filename: str, node: ast.stmt | ast.expr, watch: RuleWatch) -> bool:
    lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
    return any((filename, line) in watch.lines for line in lines)
