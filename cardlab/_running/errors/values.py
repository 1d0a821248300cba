from cardlab._running.errors.rules import Rules

rules = Rules()
