"""The two pages that only a room fills. No other page links to them."""

from typing import Any

STUDENTS_PAGE, BOARD = "book/room", "book/board"
_ELSEWHERE = (
    "This page works only in a room, which a teacher starts with <code>cardlab room</code>."
)


def pages() -> list[tuple[str, dict[str, Any], str]]:
    def page(title: str, id: str) -> dict[str, Any]:
        body = f'<section><h1>{title}</h1><div id="{id}"><p>{_ELSEWHERE}</p></div></section>'
        return {"title": title, "body": body}

    return [
        (STUDENTS_PAGE, page("The room", "room"), "page.html"),
        (BOARD, page("The board", "board"), "page.html"),
    ]
