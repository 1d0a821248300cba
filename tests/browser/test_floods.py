"""Stop during a flood, in Firefox and WebKit. test_running.py has Chromium."""

import json

import pytest

from tests.browser.test_other_browsers import FIRST, visitor  # noqa: F401 (a fixture)

pytestmark = pytest.mark.slow

FLOOD = """import cardlab, ipywidgets
from IPython.display import clear_output
hand, box, slider = cardlab.new_deck()[:5], ipywidgets.HTML(), ipywidgets.IntSlider()
display(box, slider)
for n in range(10**9):
    """
# Selenium's own keys take too long on a busy machine, where even the imports need Keep going.
SAVE = "localStorage.setItem(arguments[0], arguments[1])"
STOP_ONCE_IT_HAS_FLOODED = """const cell = document.getElementById(arguments[0]);
const watch = setInterval(() => {
  for (const button of document.querySelectorAll(".live-status button"))
    if (button.textContent === "Keep going") button.click();
  if (!cell.querySelector(".cell_output svg")) return;
  clearInterval(watch);
  setTimeout(() => cell.querySelector(".live-run").click(), 2000);
}, 50);"""


@pytest.mark.parametrize(
    "loop",
    [
        "clear_output(wait=True); display(hand)",
        "box.value = hand._repr_svg_(); hand.reverse(); slider.value = n % 100",
    ],
    ids=["pictures", "widget updates"],
)
def test_stop_gets_through_a_flood(visitor, loop):  # noqa: F811
    record = json.dumps({"version": 1, "source": FLOOD + loop, "original": ""})
    driver = visitor.open("book/worksheets").driver
    driver.execute_script(SAVE, f"cardlab:book/01-deck#{FIRST}", record)
    visitor.open("book/01-deck")
    driver.execute_script(STOP_ONCE_IT_HAS_FLOODED, f"cell-{FIRST}")
    visitor.press("Run", FIRST)
    said = visitor.until(lambda: visitor.text(f"#cell-{FIRST} .live-notice"))
    assert said == "Stopped. Your variables are still there."
