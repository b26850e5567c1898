"""Speed, as ratios to other engines timed in the same run. `make bench` runs them."""
