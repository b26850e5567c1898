"""Pool: eight-ball and nine-ball on a nine-foot table."""
