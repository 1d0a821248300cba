"""One step as HTML: the code, the calls, each object once, and what has been printed."""

from collections.abc import Mapping, Sequence

from cardlab.display.svg import safe
from cardlab_tutor.tracer.steps import Call, Plain, Recording, Step, Thing, Value
from cardlab_tutor.views.stepping.labels import Tag, amount, card_of, tags, title

_MOST_LINES = 18
_MOST_PRINTED_LINES = 10
_MOST_TAGS = 8
_ROOM_FOR = 16
_OUTCOMES = {"return": "returns", "yield": "yields", "finished": "result"}


def _div(kind: str, inside: str) -> str:
    return f'<div class="st-{kind}">{inside}</div>'


def _section(heading: str, inside: str) -> str:
    return _div("section", _div("heading", heading) + inside) if inside else ""


class Drawing:
    def __init__(self, recording: Recording, letters: Mapping[int, str], place: int) -> None:
        self._recording, self._letters, self._place = recording, letters, place
        self._step: Step = recording.steps[place]
        self._before: Step = recording.steps[max(place - 1, 0)]
        self._tags = tags(self._step)

    def html(self) -> str:
        step = self._step
        calls = [self._call(call) for call in step.calls]
        if step.calls_left_out:
            calls.insert(1, _div("more", f"{step.calls_left_out} more calls"))
        things = "".join(self._thing(*each) for each in step.things.items())
        lines = self._recording.printed[: step.printed].splitlines()
        shown = [line[:200] for line in lines[-_MOST_PRINTED_LINES:]]
        printed = "\n".join(["…", *shown] if len(shown) < len(lines) else shown)
        parts = [
            _section("Code", self._code()),
            _section("Calls and their variables", "".join(calls)),
            _section("Objects and their names", things),
            _section("Printed", _div("printed", safe(printed)) if printed else ""),
        ]
        return _div("step", "".join(parts))

    def _code(self) -> str:
        step = self._step
        # At the end no line is current, but the code stays where it was.
        call = step.calls[-1] if step.calls[-1].line else self._before.calls[-1]
        lines = self._recording.sources.get(call.filename, [])
        first, last = _span(lines, call.line) if call.name else (1, len(lines))
        start = max(first, min(call.line - _MOST_LINES // 2, last - _MOST_LINES + 1))
        end, rows = min(last, start + _MOST_LINES - 1), ""
        while end > start and not lines[end - 1].strip():
            end -= 1
        for number in range(start, end + 1):
            is_current = number == step.calls[-1].line
            mark = '<span role="img" aria-label="current line">▸</span>' if is_current else ""
            text = lines[number - 1].expandtabs(4)
            # A long line wraps under its own indent.
            indent = f"padding-left:{len(text) - len(text.lstrip())}ch"
            row = f'<b>{mark}{number}</b><span style="{indent}">{safe(text.lstrip())}</span>'
            rows += _div("line st-now" if is_current else "line", row)
            if is_current and step.event in ("error", "failed") and isinstance(step.value, Plain):
                rows += _div("error", safe(step.value.text))
        return _div("code", rows) if rows else ""

    def _call(self, call: Call) -> str:
        step = self._step
        old = next((dict(c.variables) for c in self._before.calls if c.number == call.number), {})
        rows = [
            _div(
                "variable st-new" if old.get(name) != value else "variable", self._pair(name, value)
            )
            for name, value in call.variables
        ]
        is_current = call is step.calls[-1]
        if is_current and step.event in _OUTCOMES and step.value is not None:
            rows.append(_div("variable st-new", self._pair(_OUTCOMES[step.event], step.value)))
        if not rows and not call.name:
            return ""
        waiting = f", waiting at line {call.line}" if call.line and not is_current else ""
        heading = _div("title", f"<b>{safe(title(call))}</b>{waiting}")
        return _div(
            "call st-running" if is_current else "call", heading + _div("parts", "".join(rows))
        )

    def _pair(self, name: str, value: Value) -> str:
        return f'<span class="st-name">{safe(name)}</span> {self._value(value)}'

    def _value(self, value: Value) -> str:
        if not isinstance(value, Plain):
            return f'<span class="st-link">→ {self._label(value)}</span>'
        if card := card_of(value):
            colour = " st-red" if card.suit in ("Hearts", "Diamonds") else ""
            face = f"{card.rank.symbol}<br>{card.suit.symbol}"
            return (
                f'<span class="st-card{colour}" role="img" aria-label="{card.name}">{face}</span>'
            )
        return f'<span class="st-plain">{safe(value.text)}</span>'

    def _label(self, number: int) -> str:
        kind = safe(self._step.things[number].kind)
        return f'{kind} <b class="st-letter">{self._letters[number]}</b>'

    def _thing(self, number: int, thing: Thing) -> str:
        about = f", {safe(amount(thing))}" if amount(thing) else ""
        if thing.shape in ("row", "bag"):
            parts = self._row(number, thing)
            parts = _div("parts st-many", parts) if thing.size > _ROOM_FOR else parts
        else:
            named = [("over", thing.place[0])] if thing.place else thing.parts
            parts = "".join(_div("variable", self._pair(*part)) for part in named)
        if len(thing.parts) < thing.size:
            parts += _div("more", f"and {thing.size - len(thing.parts):,} more")
        changed = self._before.things.get(number) != thing
        body = _div("title", self._label(number) + about) + _div("parts", parts)
        box = _div("box st-new" if changed else "box", body)
        return _div("thing", _names(self._tags[number]) + box)

    def _row(self, number: int, thing: Thing) -> str:
        marks: dict[int, list[str]] = {}
        for other, each in self._step.things.items():
            if each.place and each.place[0] == number:
                index = max(-1, min(each.place[1], thing.size))
                marks.setdefault(index, []).append(self._letters[other])

        def mark(index: int) -> str:
            if index not in marks:
                return ""
            names = " ".join(marks[index])
            about = f'role="img" aria-label="iterator {names} is here"'
            return f'<span class="st-mark" {about}>{names}<br>▸</span>'

        slots = mark(-1)
        for index, (_, value) in enumerate(thing.parts):
            below = f'<small aria-hidden="true">{index}</small>' if thing.shape == "row" else ""
            slots += _div("place", mark(index) + _div("slot", self._value(value) + below))
        return slots + mark(thing.size)


def _names(names: Sequence[Tag]) -> str:
    """Every name's string joins one arrow."""
    rows = [
        safe(tag.name) + (f" <small>in {safe(tag.owner)}</small>" if tag.owner else "")
        for tag in names[:_MOST_TAGS]
    ]
    if len(names) > _MOST_TAGS:
        rows.append(f"{len(names) - _MOST_TAGS} more")
    if not rows:
        return _div("tags", "") + "<span></span>"
    tied = "".join(_div("tag", f"<span>{row}</span>") for row in rows)
    return _div("tags", tied) + '<span class="st-arrow" role="img" aria-label="tied to"></span>'


def _span(lines: Sequence[str], line: int) -> tuple[int, int]:
    """The first and last lines of the unindented statement that holds this one."""
    starts = [n for n, text in enumerate(lines, start=1) if text[:1].strip(" \t#)]}")]
    first = max((n for n in starts if n <= line), default=1)
    return first, min((n - 1 for n in starts if n > line), default=len(lines))
