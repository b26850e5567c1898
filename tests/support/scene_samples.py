"""The text of small scene files."""

SCENE = """\
format = 1

[world]
gravity = [0.0, 980.0]

[[ball]]
position = [100.0, 100.0]
radius = 12.0
linear_drag = 0.5
name = "café"
color = "steelblue"

[[bounds]]  # [[peg]]
rect = [0.0, 0.0, 800.0, 600.0]

[[ball]]
position = [200.0, 100.0]
radius = 6.0
"""
BALL = "[[ball]]\nposition = [0, 0]\nradius = 1\n"
