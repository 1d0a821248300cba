"""Speed, as ratios within one run. docs/figures.md holds the results."""
