"""Steps through a learner's code, with its variables drawn as cards and piles.

`runs` and `examples` make a recording. `labels` names the objects in it, `drawing` and `words`
show one step, and `widget` pages through them.
"""

from cardlab_tutor.views.stepping.start import step_through, step_through_code

__all__ = ["step_through", "step_through_code"]
