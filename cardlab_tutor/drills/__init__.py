"""Endless practice. docs/writing.md describes the files in `skills/`.

`generators` reads them, `questions` makes one question, `replies` judges a reply to it, and
`exam` writes some skills out as an exercise file.
"""
