"""From an exercise file to the notebooks that a class is given."""
