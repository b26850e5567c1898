"""Links: rods, ropes and springs. The balls that they join make a web, which is solved as one.

holding.py is the place to start. It gives each ball a constant tug, so that a linked ball flies a parabola,
or rests on its contacts, like any other. webs.py gathers a web, laws.py says what each link does, and
newton.py and factors.py solve for them all. ropes.py has the instant at which a rope goes taut, blows.py an
impact on a linked ball, and trims.py the links in a crowd.
"""
