"""Uses a widget from Python as a person would: by what is written on it."""

import html
import re

import ipywidgets


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def control(widget, description):
    (found,) = [part for part in parts(widget) if getattr(part, "description", "") == description]
    return found


def press(widget, description, times=1):
    for _ in range(times):
        button = control(widget, description)
        assert not button.disabled
        button._handle_custom_msg({"event": "click"}, [])  # as it comes from the browser


def markup(widget):
    values = [part.value for part in parts(widget) if isinstance(part, ipywidgets.HTML)]
    return re.sub(r"(?s)<style>.*?</style>", "", " ".join(values))


def words(widget):
    return html.unescape(re.sub(r"(<[^>]*>|\s)+", " ", markup(widget)))
