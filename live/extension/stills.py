"""A widget's saved state as plain HTML: a picture of it, for a page with no Python yet.

The class names are those of ipywidgets, so that a widget's own stylesheet applies to both.
"""

import json
from html import escape
from typing import Any

_Models = dict[str, Any]


def still(model_id: str, models: _Models) -> str:
    """The widget and everything inside it."""
    note = '<p class="still-note">A picture of the widget, until Python is running.</p>'
    return f'<div class="still">{_draw(model_id, models, ())}{note}</div>'


def _draw(reference: str, models: _Models, place: tuple[int, ...]) -> str:
    """`place` is the way down to this widget, child by child. The page finds the real one by it."""
    model = models[reference.removeprefix("IPY_MODEL_")]
    state, kind = model["state"], model["model_name"].removesuffix("Model")
    classes = escape(" ".join([f"widget-{kind.lower()}", *state.get("_dom_classes", [])]))
    layout = models[state["layout"].removeprefix("IPY_MODEL_")]["state"]
    about = f' data-model="{model["model_name"]}" data-place="{json.dumps(place)}"'
    about += ' style="display:none"' if layout.get("display") == "none" else ""
    text, value = escape(state.get("description", "")), state.get("value", "")

    match kind:
        case "Box" | "HBox" | "VBox":
            children = enumerate(state["children"])
            inside = "".join(_draw(child, models, (*place, i)) for i, child in children)
        case "HTML":
            inside = f'<div class="widget-html-content">{value}</div>'
        case "Label":
            inside = escape(value)
        case "Button":
            off = " disabled" if state["disabled"] else ""
            return f'<button class="jupyter-button {classes}"{about}{off}>{text}</button>'
        case "Play":
            inside = '<button class="jupyter-button" aria-label="Play">▶</button>'
        case _:
            classes += " widget-inline-hbox"
            inside = f'<label><span class="widget-label">{text}</span>{_input(kind, state)}</label>'
    return f'<div class="{classes}"{about}>{inside}</div>'


def _input(kind: str, state: dict[str, Any]) -> str:
    value = escape(str(state.get("value", "")))
    match kind:
        case "Dropdown":
            options = "".join(
                f"<option{' selected' if i == state['index'] else ''}>{escape(option)}</option>"
                for i, option in enumerate(state["_options_labels"])
            )
            return f"<select>{options}</select>"
        case "IntSlider":
            ends = f'min="{state["min"]}" max="{state["max"]}"'
            return f'<input type="range" {ends} value="{value}">{value}'
        case "Text":
            hint = escape(state["placeholder"])
            return f'<input type="text" value="{value}" placeholder="{hint}">'
    raise ValueError(f"There is no still picture of a {kind} widget yet: add one to {__name__}.")
