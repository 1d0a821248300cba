"""Runs code under the guard, and keeps a `Step` for each thing that it does."""

import dis
import linecache
import traceback
from collections.abc import Callable, Collection
from dataclasses import replace
from inspect import CO_GENERATOR
from types import CodeType, FrameType
from typing import Any

from cardlab._guard.stand_ins import Printed
from cardlab._guard.watch import Watch
from cardlab_tutor.runner.running import guarded
from cardlab_tutor.tracer.camera import Camera
from cardlab_tutor.tracer.frames import Outside, Visit, own_variables
from cardlab_tutor.tracer.outline import Outline
from cardlab_tutor.tracer.steps import Call, Plain, Recording, Step

MOST_RECORDED = 1000
MOST_CALLS = 8
# Only Python 3.11 runs a comprehension as a call. It is always shown as part of its line.
_NOT_CALLS = ("<module>", "<listcomp>", "<setcomp>", "<dictcomp>")
_NOTHING = object()
_Places = list[tuple[FrameType, int]]


class Recorder(Watch):
    """`names` are the code's globals. It stays out of the `hidden` files, and goes into the file
    `also` even if that is a library's."""

    def __init__(
        self, names: dict[str, Any], printed: Printed, hidden: Collection[str] = (), also: str = ""
    ) -> None:
        super().__init__()
        self.error: BaseException | None = None
        self._names, self._printed, self._hidden, self._also = names, printed, hidden, also
        self._camera, self._outside = Camera(), Outside(names)
        self._outlines: dict[str, Outline] = {}
        self._visits: dict[FrameType, Visit] = {}
        self._codes: set[CodeType] = set()
        self._recorded: list[Step] = []
        self._looks = self._calls = 0
        self._has_gap = False
        self._raised: BaseException | None = None

    def record(self, work: Callable[[], Any], cell: str = "") -> Recording:
        """`cell` is the filename, if the work is a cell's code and not a call."""
        if cell:
            self._outside.start_cell(self._outline(cell))
        ending = guarded(self, work)
        self.error, result = ending.error, ending.value
        if self.error is not None:
            self._end_with(self.error)
        else:
            self._outside.reach(10**9)
            last = self._step("finished", [], _NOTHING if cell and result is None else result)
            self._recorded.append(last)
        sources = {name: outline.lines for name, outline in self._outlines.items()}
        return Recording(self._recorded, self._printed.getvalue(), sources, self._has_gap)

    def waited(self) -> None:
        """In a browser, time spent waiting for a person counts as processor time."""
        self._started = self._host.clock()

    def _end_with(self, error: BaseException) -> None:
        event = self.halted or ("exits" if isinstance(error, SystemExit) else "failed")
        if error is self._raised and self._recorded[-1].event == "error" and not self._has_gap:
            self._recorded[-1] = replace(self._recorded[-1], event=event)
            return
        places = [(f, n) for f, n in traceback.walk_tb(error.__traceback__) if self._follows(f)]
        step = self._step(event, places)
        self._recorded.append(replace(step, value=_described(error)))

    def _outline(self, filename: str) -> Outline:
        if filename not in self._outlines:
            lines = [] if filename in self._hidden else linecache.getlines(filename)
            self._outlines[filename] = Outline([line.rstrip("\n") for line in lines])
        return self._outlines[filename]

    def _follows(self, frame: FrameType) -> bool:
        code = frame.f_code
        is_traced = self._kinds.get(code) in ("learner", "spinner")
        return is_traced and bool(self._outline(code.co_filename).lines)

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        if code.co_filename == self._also:
            self._kinds.setdefault(code, "learner")
        tracer = super()._on_call(frame, event, arg)
        if tracer and self._follows(frame):
            if code not in self._codes and frame.f_globals is self._names:
                self._codes.add(code)
                self._outside.mention(_global_names(code), code.co_name != "<module>")
            if not self._has_gap:
                self._enter(frame)
        return tracer

    def _enter(self, frame: FrameType) -> None:
        code, is_new = frame.f_code, frame not in self._visits
        if is_new:
            self._calls += 1
            self._visits[frame] = Visit(self._calls, self._outline(code.co_filename))
        if code.co_name not in _NOT_CALLS:
            self._look("call" if is_new else "resume", frame)

    def _on_step(self, frame: FrameType, event: str, arg: Any) -> Any:
        if not self._has_gap and not self.halted and (visit := self._visits.get(frame)):
            if event == "line":
                visit.move_to(frame)
                if frame.f_code.co_name == "<module>":
                    self._outside.reach(visit.line)
                self._look("line", frame)
            elif event == "exception":
                self._on_error(frame, arg[1])
            elif event == "return":
                self._on_return(frame, visit, arg)
            visit.is_raising = event == "exception"
        return super()._on_step(frame, event, arg)

    def _on_error(self, frame: FrameType, error: BaseException) -> None:
        ends_a_loop = isinstance(error, StopIteration) and _instruction(frame) != "RAISE_VARARGS"
        if ends_a_loop and not _instruction(frame).startswith(("CALL", "PRECALL")):
            return
        if isinstance(error, GeneratorExit):
            if self._recorded[-1].event == "resume":  # it was only woken to be thrown away
                self._recorded.pop()
        elif error is not self._raised:
            self._raised = error
            self._look("error", frame, _described(error))

    def _on_return(self, frame: FrameType, visit: Visit, value: Any) -> None:
        code, instruction = frame.f_code, _instruction(frame)
        pauses = instruction in ("YIELD_VALUE", "RESUME") and not visit.is_raising
        if code.co_name not in _NOT_CALLS:
            if pauses:
                self._look("yield", frame, value)
            elif instruction.startswith("RETURN"):
                self._look("return", frame, _NOTHING if code.co_flags & CO_GENERATOR else value)
        if not pauses:
            del self._visits[frame]

    def _look(self, event: str, frame: FrameType, value: Any = _NOTHING) -> None:
        self._looks += 1
        if self._looks >= MOST_RECORDED:
            self._has_gap = True
            return
        frames, below = list[FrameType](), frame
        while below.f_back:
            if below in self._visits:
                frames.append(below)
            below = below.f_back
        step = self._step(event, [(each, each.f_lineno) for each in reversed(frames)], value)
        if step not in self._recorded[-1:]:
            self._recorded.append(step)

    def _step(self, event: str, places: _Places, value: Any = _NOTHING) -> Step:
        levels, left_out = self._levels(places)
        camera = self._camera
        shown = None if value is _NOTHING else value
        if value is not _NOTHING and type(value) is not Plain:
            shown = camera.value(value)
        calls = [replace(call, variables=camera.named(names.items())) for call, names in levels]
        things = camera.things()
        numbered = ((name, camera.number_of(each)) for name, each in self._outside.others())
        aliases = tuple((name, n) for name, n in numbered if n is not None and n in things)
        calls[0] = replace(calls[0], variables=calls[0].variables + aliases)
        printed = self._printed.tell()
        return Step(event, tuple(calls), things, printed, shown, left_out)

    def _levels(self, places: _Places) -> tuple[list[tuple[Call, dict[str, Any]]], int]:
        """The innermost calls with their variables, and how many calls that leaves out."""
        calls = [i for i, (frame, _) in enumerate(places) if frame.f_code.co_name not in _NOT_CALLS]
        left_out = max(0, len(calls) - MOST_CALLS)
        if left_out:
            places = places[: calls[0]] + places[calls[left_out] :]
        levels = [(Call(0, "", "", 0, ()), dict(self._outside.mentioned()))]
        for depth, (frame, line) in enumerate(places):
            code, visit = frame.f_code, self._visits.get(frame)
            line = self._outline(code.co_filename).start_of(line or code.co_firstlineno)
            if code.co_name not in _NOT_CALLS:
                levels.append(
                    (Call(visit.number if visit else -1 - depth, code.co_name, "", 0, ()), {})
                )
            call, variables = levels[-1]
            levels[-1] = replace(call, filename=code.co_filename, line=line), variables
            variables |= own_variables(frame)
            variables.update(visit.bookmarks() if visit and not self._has_gap else [])
        return levels, left_out


def _instruction(frame: FrameType) -> str:
    return dis.opname[frame.f_code.co_code[frame.f_lasti]]


def _global_names(code: CodeType) -> list[str]:
    steps = dis.get_instructions(code)
    return [step.argval for step in steps if step.opname.endswith(("_GLOBAL", "_NAME"))]


def _described(error: BaseException) -> Plain:
    try:
        message = str(error)[:500]
    except Exception:  # a learner's own exception may have a faulty __str__
        message = ""
    return Plain(f"{type(error).__name__}: {message}".removesuffix(": "))
