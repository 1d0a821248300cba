"""The rules of each game. Nothing here prints or draws."""
