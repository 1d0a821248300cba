"""Code that was pasted into a platform's text box, and comes back in a receipt or a web page."""

import html
import re

_RECEIPT = re.compile(r"_attempt_\d{4}(-\d\d){5}\.txt$")
_TEXT_PAGE = re.compile(r"_(\d+|anon_\w+)_text\.html$|_assignsubmission_onlinetext.*\.html$")
_NOT_THEIRS = re.compile(r"<(head|h1|style|script)\b[^<>]*>(?:(?!<\1\b).)*?</\1>", re.DOTALL)
_LINE_END = re.compile(r"(?:<br\b[^<>]*>\s*?)?</(?:p|div|li|pre)>\n?|<br\b[^<>]*>\n?")
_TAG = re.compile(r"<[/!]?[a-zA-Z][^<>]*>")


def is_receipt(path: str) -> bool:
    """Whether this is the file that Blackboard writes for every attempt."""
    return bool(_RECEIPT.search(path))


def is_text_page(path: str) -> bool:
    return bool(_TEXT_PAGE.search(path))


def name_in_receipt(receipt: str) -> str:
    """The first line is "Name: Ada Ash (username)"."""
    return receipt.partition("\n")[0].partition(":")[2].partition("(")[0].strip()


def text_in_receipt(receipt: str) -> str:
    field = receipt.partition("Submission Field:")[2]
    text = (field.rpartition("\nComments:")[0] or field.partition("\nFiles:")[0]).lstrip(" ")
    if "no student submission text" in text:
        return ""
    is_html = re.match(r"\s*<(p|div|pre|span|!--)", text)
    return text_in_page(text) if is_html else text.replace("\xa0", " ")


def text_in_page(page: str) -> str:
    lines = _LINE_END.sub("\n", _NOT_THEIRS.sub("", page))
    return html.unescape(_TAG.sub("", lines)).replace("\xa0", " ").strip()
