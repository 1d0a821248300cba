"""Makes the cards, files and button presses that an exercise's examples use."""

from cardlab_tutor.runner.casekit import *  # noqa: F403
