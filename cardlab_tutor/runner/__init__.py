"""The only code that runs a learner's. It knows no expected result."""
