"""Says why a verdict is as it is, and looks for the line at fault."""
