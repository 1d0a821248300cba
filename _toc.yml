format: jb-book
root: book/index
parts:
  - caption: Chapters
    numbered: 1
    chapters:
      - file: book/01-deck
      - file: book/02-naming
      - file: book/03-shuffling
      - file: book/04-cutting
      - file: book/05-dealing
      - file: book/06-piles
      - file: book/07-war
      - file: book/08-war-table
  - caption: Reference
    chapters:
      - file: book/glossary
      - file: book/api
