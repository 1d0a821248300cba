format: jb-book
root: book/index
parts:
  - caption: The way in
    chapters:
      - file: book/first-steps
      - file: book/first-choices
      - file: book/first-loops
      - file: book/debugging
  - caption: Everyday Python
    chapters:
      - file: book/first-numbers
      - file: book/first-input
      - file: book/first-text
      - file: book/first-patterns
      - file: book/first-scores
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
  - caption: Projects
    chapters:
      - file: book/sorting
      - file: book/classes
      - file: book/poker
      - file: book/blackjack
      - file: book/crazy-eights
  - caption: Laboratories and games
    chapters:
      - file: book/fair-shuffles
      - file: book/war-experiments
      - file: book/go-fish
      - file: book/gin-rummy
  - caption: Practice
    chapters:
      - file: book/worksheets
        sections:
          - file: exercises/first-steps
          - file: exercises/first-choices
          - file: exercises/first-loops
          - file: exercises/debugging
          - file: exercises/first-numbers
          - file: exercises/first-input
          - file: exercises/first-text
          - file: exercises/first-patterns
          - file: exercises/first-scores
          - file: exercises/01-deck
          - file: exercises/02-naming
          - file: exercises/03-shuffling
          - file: exercises/04-cutting
          - file: exercises/05-dealing
          - file: exercises/06-piles
          - file: exercises/07-war
          - file: exercises/08-war-table
          - file: exercises/sorting
          - file: exercises/classes
          - file: exercises/poker
          - file: exercises/blackjack
          - file: exercises/crazy-eights
          - file: exercises/fair-shuffles
          - file: exercises/war-experiments
          - file: exercises/go-fish
          - file: exercises/gin-rummy
      - file: book/drills
      - file: book/workbench
      - file: book/progress
      - file: book/solutions
        sections:
          - file: exercises/solutions/first-steps
          - file: exercises/solutions/first-choices
          - file: exercises/solutions/first-loops
          - file: exercises/solutions/debugging
          - file: exercises/solutions/first-numbers
          - file: exercises/solutions/first-input
          - file: exercises/solutions/first-text
          - file: exercises/solutions/first-patterns
          - file: exercises/solutions/first-scores
          - file: exercises/solutions/01-deck
          - file: exercises/solutions/02-naming
          - file: exercises/solutions/03-shuffling
          - file: exercises/solutions/04-cutting
          - file: exercises/solutions/05-dealing
          - file: exercises/solutions/06-piles
          - file: exercises/solutions/07-war
          - file: exercises/solutions/08-war-table
          - file: exercises/solutions/sorting
          - file: exercises/solutions/classes
          - file: exercises/solutions/poker
          - file: exercises/solutions/blackjack
          - file: exercises/solutions/crazy-eights
          - file: exercises/solutions/fair-shuffles
          - file: exercises/solutions/war-experiments
          - file: exercises/solutions/go-fish
          - file: exercises/solutions/gin-rummy
  - caption: For teachers
    chapters:
      - file: book/teachers/index
      - file: book/teachers/room
      - file: book/teachers/course
      - file: book/teachers/lessons
        sections:
          - file: book/teachers/first-steps
          - file: book/teachers/first-choices
          - file: book/teachers/first-loops
          - file: book/teachers/debugging
          - file: book/teachers/first-numbers
          - file: book/teachers/first-input
          - file: book/teachers/first-text
          - file: book/teachers/first-patterns
          - file: book/teachers/first-scores
          - file: book/teachers/01-deck
          - file: book/teachers/02-naming
          - file: book/teachers/03-shuffling
          - file: book/teachers/04-cutting
          - file: book/teachers/05-dealing
          - file: book/teachers/06-piles
          - file: book/teachers/07-war
          - file: book/teachers/08-war-table
          - file: book/teachers/sorting
          - file: book/teachers/classes
          - file: book/teachers/poker
          - file: book/teachers/blackjack
          - file: book/teachers/crazy-eights
          - file: book/teachers/fair-shuffles
          - file: book/teachers/war-experiments
          - file: book/teachers/go-fish
          - file: book/teachers/gin-rummy
      - file: book/teachers/desk
      - file: book/teachers/grading
      - file: book/teachers/own-exercises
      - file: book/teachers/standards
  - caption: Reference
    chapters:
      - file: book/glossary
      - file: book/api
