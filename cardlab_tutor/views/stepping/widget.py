"""The buttons and the slider that page through a recording."""

from importlib.resources import files

import ipywidgets

from cardlab.display.svg import safe
from cardlab.widgets.parts import Panel, Status, button, on_change, row
from cardlab_tutor.views.stepping.drawing import Drawing
from cardlab_tutor.views.stepping.labels import letters
from cardlab_tutor.views.stepping.runs import SteppedRun
from cardlab_tutor.views.stepping.words import HALTS, Narrator


class Stepper(Panel):
    """No button is ever disabled, because in Jupyter it would drop the keyboard's focus."""

    def __init__(self, run: SteppedRun) -> None:
        self.error = run.error
        self._recording, self._letters = run.recording, letters(run.recording)
        self._narrator = Narrator(run.recording, self._letters)
        last = len(run.recording.steps)
        self._slider = ipywidgets.IntSlider(run.start + 1, min=1, max=last, description="Step")
        self._status, self._drawing = Status(), ipywidgets.HTML()
        css = files(__package__).joinpath("steps.css").read_text("utf-8")
        notes = "".join(f"<div>{safe(note)}</div>" for note in _notes(run))
        # The controls come first, so that they stay under the pointer as the picture grows.
        controls = row(
            button("Start", lambda: self._go_to(1)),
            button("Back", lambda: self._go_to(self._slider.value - 1)),
            button("Next", lambda: self._go_to(self._slider.value + 1), main=True),
            button("End", lambda: self._go_to(last)),
        )
        heading = ipywidgets.HTML(f"<style>{css}</style>{notes}")
        super().__init__(heading, controls, row(self._slider), self._status, self._drawing)
        self.add_class("cardlab-stepper")
        on_change(self._slider, self._show)
        self._show()

    def transcript(self) -> str:
        """Every step in words, one to a line."""
        places = range(len(self._recording.steps))
        return "\n".join(" ".join(self._narrator.sentences(place)) for place in places)

    def _go_to(self, step: int) -> None:
        self._slider.value = step  # which keeps itself between its ends

    def _show(self) -> None:
        place = self._slider.value - 1
        *changes, event = self._narrator.sentences(place)
        self._status.say(" ".join([f"Step {place + 1} of {self._slider.max}.", *changes]), event)
        self._drawing.value = Drawing(self._recording, self._letters, place).html()


def _notes(run: SteppedRun) -> list[str]:
    steps, notes = run.recording.steps, list(run.notes)
    if steps[-1].event in ("never-ends", "recursion"):
        notes.append(f"{HALTS[steps[-1].event]} These are its first steps.")
    elif run.recording.has_gap:
        notes.append(
            f"This is a long run, so these are its first {len(steps) - 1} steps and its end."
        )
    if steps[-1].event == "failed":
        notes.append("This run stops with an error. Press End to see where.")
    return notes
