# Every tolerance and budget, with its unit and what goes wrong on either side.
# No tolerance is an absolute length or speed, so pixels and metres behave alike.
# Each quoted value is the constant's C spelling: that is how a header holds a double.

cdef extern from *:
    # ---- The clock

    # In ticks. A requested time this near a substep's edge is on it. Less, and sums of 1/60 miss the edge.
    const double CLOCK_SNAP "1e-9"
    # In ticks: a time that is never reached.
    const long long NEVER "(1LL << 62)"
    # In balls and pairs visited: the work after which Python may look for Ctrl-C. Some milliseconds.
    const long long WORK_BETWEEN_SIGNALS "200000"

    # In ticks: the longest leap. More, and times within one lose digits.
    const double LONGEST_LEAP "256.0"
    # In radii a tick: no leap begins with a ball faster than this, which needs all the digits of a time.
    const double FASTEST_LEAP "1e4"
    # In radii: how far all the balls together travel in a leap, for each ball and to spare, if they seldom
    # meet. More, and many leave their skins one by one; less, and all are forecast again more often.
    const double LEAP_TRAVEL "4.0"
    const double SPARE_TRAVEL "300.0"
    # With more balls than this that need a new fit in every tick, single ticks are quicker.
    const int LEAP_REFITS "4"

    # ---- Limits. A step past one is refused, and docs/limits.md quotes them.

    # In the smallest radius: how far from the origin a surface may be. At 1e15, rounding lets balls through.
    const double FARTHEST "1e13"
    # In radii a tick: a ball's speed. At more, a radius takes less than the clock's rounding.
    const double FASTEST "1e15"
    # In radii a tick squared: a ball's acceleration. Far more, and the rounding of its contact forces leaks.
    const double HARDEST_PUSH "1e12"
    # In radians a tick: how fast an outline may turn. The work of following it grows in proportion.
    const double FASTEST_TURN "1e3"
    # In seconds: a tick so short that a step of an ordinary length would never end, and the most such ticks
    # in a step, which take minutes.
    const double FINE_TICK "1e-5"
    const double MOST_FINE_TICKS "1e9"

    # ---- Safety

    # No number in a real world is larger, and no size or mass is less than one over it. Its square is finite.
    const double SANE "1e150"
    # In events: the journal grows this early, so that the last ones before a MemoryError still have room.
    const int SPARE_RECORDS "64"

    # ---- Touching

    # In radii. A path that dips no deeper than this is a graze. Less, and rounding makes hits between balls
    # that lie side by side; more, and the slowest balls stop bouncing.
    const double GRAZE "1e-10"
    # As a fraction of a coordinate: its rounding error, which is added to GRAZE.
    const double ROUNDING "1e-15"
    # In grazes: a distance that rounding plainly cannot make. Less, and a side or a heading is misjudged.
    const double CLEAR "1000.0"
    # In grazes a tick. A slower hit is held, since bouncing would change nothing and it would come again.
    const double DEAD_HIT "0.01"
    # In grazes a tick. A smaller blow does not loosen a contact. Less, and rounding knocks piles apart.
    const double LEAST_BLOW "100.0"
    # Steps of Newton's method for one root. A few nearly always do; halving needs 53.
    const int NEWTON_STEPS "100"
    # As a fraction of a piece. Its face and its ends overlap by this, so that no path slips between them.
    const double RANGE_SLACK "1e-9"
    # In radii. A deeper overlap starts lasting contact. Less, and a rack typed to five digits pushes itself
    # apart; more, and balls stay visibly inside each other.
    const double OVERLAP "1e-4"
    # In radii. A corner this near the plane of a face that the ball touches is a seam. Less, and balls hop
    # between tiles laid with rounding; more, and they roll through real steps.
    const double SEAM "1e-3"
    # In radii. A ball no deeper than this in a one-way wall is on its blocking side. Less, and it drops
    # between two platforms; more, and a ball that has not cleared the wall is lifted onto it.
    const double ONE_WAY_DEPTH "0.05"
    # The sine of the least angle between a face and its `one_way`. Less, and rounding chooses the side.
    const double ALONG "1e-9"
    # The least bulge of an arc, below which it is taken as straight. Less, and its far centre loses digits;
    # more, and a ball feels the corners that this leaves.
    const double LEAST_BULGE "2.5e-4"
    # Parabolas followed past a turning piece in one search, before the rest is put off. Speed only.
    const int TURNING_STEPS "48"
    # As a fraction of the gap: the error allowed in each of those parabolas. Speed only.
    const double TURNING_ERROR "0.125"

    # In radians: how much the segments of a run may differ in direction. More, and a ball that touches it in
    # two places has only one contact; less, and it has more pairs.
    const double RUN_TURN "0.04"
    # In segments. A shorter run saves nothing, and a longer one is slow to search.
    const int SHORTEST_RUN "4"
    const int LONGEST_RUN "64"

    # ---- Impacts at the same instant

    # In grazes. A pair with no wider a gap strikes now, along with any other that does. Less, and turning or
    # moving a symmetric scene makes it lopsided; more, and hits come measurably early.
    const double TOUCHING "32.0"
    # In ticks: how far ahead such pairs are looked for among the forecasts. Less, and slow ones are missed
    # far from the origin; more, and a large gas keeps looking in vain.
    const double INSTANT "1e-6"
    # In radians. Pieces whose normals are this alike meet a ball as one. Less, and a seam makes two hits;
    # more, and a shallow V turns a ball aside.
    const double SAME_NORMAL "1e-6"
    # As a fraction of the speeds wanted: the error at which the impulses count as solved. Less, and the
    # solver chases the rounding in the normals; more, and the error shows.
    const double IMPACTS_SOLVED "1e-9"
    # Steps of that solver, of which a small group needs about one for each pair. Fewer, and more is left to
    # later rounds; more, and a large group is slow.
    const int IMPACT_STEPS "24"
    # The share of their effect that impulses keep when they oppose each other, below which a group that an
    # obstacle drives is jammed. Less, and a pinched ball is shot out; more, and a wedge is taken pair by
    # pair.
    const double JAMMED "0.05"

    # ---- The hand-over

    # In radii. A hop lower than this, and shorter than a tick, becomes lasting contact; a wider gap ends
    # one. Less, and piles make many tiny hits; more, and the last bounces are visibly cut off.
    const double HOP "0.01"
    # In radii. Hits with less travel than this between them count against the two budgets below.
    const double CHATTER "0.01"
    # Lossy hits per ball and tick, after which the ball is held. A tight rack needs 12 in one instant.
    const double LOSSY_HITS "128.0"
    # The same for elastic hits. A mass ratio of a million takes 3,141 to turn round.
    const double ELASTIC_HITS "8192.0"
    # The same for hits by a moving obstacle, each of which adds speed. More, and a jammed ball shoots off.
    const double DRIVEN_HITS "8.0"
    # Hits of any kind per ball and tick. It bounds the time that a tick can take.
    const double ALL_HITS "250000.0"
    # The cosine between two normals of one obstacle above which a ball that rolls from one piece to the
    # next stays in the same contact, and makes no hit.
    const double SAME_SURFACE "0.9"
    # In radians: a corner of terrain that is no sharper is part of a curve. More, and real bends cost no
    # speed.
    const double GENTLE "0.2"
    # In radians: about the sharpest joint in a curve over which a ball is passed. Less, and an arc that was
    # taken as straight leaves a corner; more, and a ball sticks to real ones.
    const double SMOOTH "3e-3"
    # As a share of its usual span: the shortest time to such a joint that a force is solved for. Less, and a
    # tiny gap makes a huge force.
    const double SHORTEST_GLIDE "0.1"
    # In pixels of terrain: a lower hop off such a corner comes of the outline's error. More, and ramps fail.
    const double FALSE_HOP "0.5"

    # ---- Lasting contact

    # In cycles per substep: the contact spring's frequency. More, and piles jitter; less, and they sag.
    const double SPRING_RATE "0.25"
    # The spring's damping ratio. Less, and piles ring; more, and overlap is slow to clear.
    const double SPRING_DAMPING "10.0"
    # In radii: if a round of the solver shifts a path by more than this in a substep, there is another round.
    # Less, and ordinary piles pay for more rounds; more, and a light ball is flung from under a heavy one.
    const double UNSOLVED "0.25"
    const int MOST_ROUNDS "16"
    # In radii a second: the fastest that overlap is pushed out. More, and balls seem to jump apart.
    const double DEPENETRATION_SPEED "4.0"
    # The share of an edit's overlap that drifts out in a substep. More, and a ball among six others jitters.
    const double DRIFT_SHARE "0.25"
    # In radii: a ball that is deeper in an obstacle counts as drifting out of it. Less, and one that only
    # brushes a wall will not make way along it; more, and one oozes along a crack for minutes.
    const double BRACED_DEPTH "0.005"
    # How readily that ball gives ground to another. More, and it is pushed back in; less, and a feather lifts
    # an anvil.
    const double BRACED_GIVE "0.01"
    # In seconds: a ball that has got nowhere in this time is stuck, and keeps this share of its drift out of
    # an obstacle. Less of either, and one that has a way out falls asleep first.
    const double STUCK_TIME "1.0"
    const double STUCK_DRIFT "0.0625"
    # A crusher's force counts as at its limit from this share of it, since drag moves the limit a little.
    const double GIVING_WAY "0.99"
    # In radii: what is left of that overlap when the spring takes over. More, and crowds drift off.
    const double DEPENETRATED "1e-4"
    # How many times as deep as their loads explain a saved pile's contacts may be, and not drift apart.
    # Less, and a pile that was rebounding stops; more, and one from a softer release jumps.
    const double SOFTER "1.5"
    # Per second: how much of its depth a buried ball climbs, on top of DEPENETRATION_SPEED.
    const double SURFACING_RATE "3.0"
    # In lengths of the shortest way out, and radii: how far a buried ball looks for a place where it fits.
    const double DETOUR "16.0"
    # In the smaller radius: the overlap at which a held pair is stopped dead. More, and a light ball is
    # pressed out of sight; less, and deep piles take the slow path.
    const double CORE "0.5"
    # How far a core stop on a curve outweighs what presses. At 1, the same stop is due again at once.
    const double CURVED_STOP "1.1"
    # The share of its distance from a piece that a ball keeps in a substep while it drifts out along a curve.
    # More, and the curve's corners stop the drift; less, and the ball is seen to sink first.
    const double GROUND_KEPT "0.9"
    # In radii: the distance that it keeps in any case. Less, and rounding can put it on the other side.
    const double LAST_GROUND "1e-3"
    # Core stops per ball and substep, after which it counts as braced. Twice as many lock it in place.
    const int CORE_STOPS "24"
    # Core stops in one instant, after which a moving obstacle or a ball gives way whatever holds the ball.
    const int MOST_STOPS "250"
    # In radians: the most that a contact's normal may turn before it is solved again. More, and a fast
    # ball loses speed in a ring.
    const double TURN "0.3"
    # In radians: the most turn that a hollow's force is solved for. That force grows as the square of the
    # sideways speed, which another contact can raise in turn: with no limit the two overflow in a wedge.
    const double MOST_TURN "0.6"
    # In substeps: the shortest time for which a turning contact is solved.
    const double SHORTEST_HOLD "1e-4"
    # In substeps. A touching pair that has borne no load for this long is let go. Less, and contacts in a
    # settling pile flicker, each time with a hit.
    const int IDLE_SUBSTEPS "30"
    # Further solves of a substep on cloth, each of which leaves under a third of the error. Fewer, and
    # friction overshoots: a ball that spins itself out against a cushion rolls away from it.
    const int CLOTH_PASSES "8"

    # ---- Crowds

    # Balls. A close group of this many is a throng. Fewer, and a snooker rack would be one.
    const int THRONG "32"
    # As a share of two balls' radii together: the widest gap within a throng.
    const double THRONG_GAP "0.4"
    # A ball rattles once its hits in a tick have lost this much, where each loses one minus its elasticity,
    # up to the next. More, and a crowd that lands is slow to be noticed; less, and a bouncy gas is searched
    # often.
    const double RATTLING "0.7"
    const double MOST_LOSS "0.2"
    # In radii a step: a free ball that nears a throng no faster than this joins it. More, and it bounces
    # early.
    const double JOINING "0.6"
    # In ticks: a ball that no other has pressed or hit for this long leaves the crowd, and how often that is
    # looked at. Less, and a shaken pile leaves and joins again; more, and balls on cloth are slow to come to
    # rest.
    const int THRONG_TICKS "90"
    const int HUDDLE_TICKS "10"
    const int IDLE_CHECK "3"
    # In ticks: how often the forces on each ball are added up afresh. More, and rounding builds up.
    const int RELOAD_TICKS "16"
    # Crowd steps in a substep. With fewer than the least a pile is soft, and the most bounds a tick's work.
    const double LEAST_PACE "2.0"
    const double MOST_PACE "24.0"
    # Crowd steps in the time sqrt(radius / gravity), at the least. Fewer, and real marbles sink into each
    # other.
    const double FALLING_STEPS "27.0"
    # In balls times steps in a substep: the work that a small crowd under a heavy load may spend on being
    # firmer.
    const double SPARE_WORK "3000.0"
    # The least pace of a new crowd, which falls as that grows. Less, and pool balls that push are springy.
    const double FIRST_PACE "5.0"
    # How often the least pace may fall where there are links. Less, and a heap hops; more costs time.
    const int SOFTENING_TICKS "120"
    # In seconds and radii a second. An overloaded island whose RMS speed is between these for this long is
    # bobbing. Sooner or slower, and a pile that is only settling is made stiffer, which costs time.
    const double BOBBING_TIME "3.0"
    const double SLOWEST_BOBBING "0.5"
    const double FASTEST_BOBBING "20.0"
    # The share of an island's support whose loss unloads it. Less, and a pile sags when one ball is taken
    # out.
    const double LOST_SUPPORT "0.25"
    # The share of a rigid contact's force that the spring keeps. More, and piles ring; less, and they sag.
    const double FIRMNESS "0.9"
    # The share of an overlap that it pushes out in a step at the least pace. Over 1 - FIRMNESS, it adds
    # energy.
    const double CROWD_RATE "0.08"
    # In radii: the overlap at which the firm stop takes the load. Less, and a shaken pile rebounds too high.
    const double FIRM_DEPTH "0.12"
    # The share of the overlap beyond that which is pushed out in a tick. More, and it adds energy; less, and
    # overlap from a blow stays for as long as there is a load.
    const double FIRM_RATE "0.16"
    # The same as CROWD_RATE, for the limit on the firm stop. More, and it adds energy; less, and cores bear
    # heavy loads.
    const double STIFFEST "0.1"
    # In radii a step: a pair that parts faster is springing back. Less, and a deep pile stays sunk in itself.
    const double SPRINGING "0.004"
    # The share of the stop's force that it then keeps in each step. More, and a shaken pile flies too high.
    const double SPRING_BACK "0.94"
    # In radii a tick: the slowest approach that bounces in a crowd. Less, and a settling pile chatters.
    const double SLOWEST_BOUNCE "0.05"
    # In steps of a contact's load: the momentum of an approach that bounces. Less, and loaded piles rattle.
    const double BLOW "30.0"
    # In radii: an overlap that is near the core. More, and pairs pass their cores unseen; less costs time.
    const double DEEP "0.38"
    # In radii a step: a deep contact that closes faster is sinking.
    const double SINKING "0.005"
    # Sinking contacts for each ball, beyond the first, at which the pace holds. More, and cores do the work.
    const double SINKING_SHARE "0.002"
    # How much of the excess over that quickens the pace in one step, and how much of the shortfall slows it.
    const double QUICKENING "0.2"
    const double SLOWING "0.15"
    # In radii: how far a ball may stray from its course. More makes more contacts, and less more reviews.
    const double LEEWAY "0.1"
    # In a crowd's typical radius: the largest that counts for that. Less, and large balls keep straying.
    const double LEEWAY_RADIUS "1.5"
    # In two balls' leeways together: the gap at which their contact is dropped. Less, and it flickers.
    const double FORGOTTEN "2.2"

    # ---- Squeezing

    # In radii. A ball that will have less play than this is squeezed, until it has twice as much.
    const double PLAY "0.1"
    # The cosine between two normals above which they oppose each other. Wider wedges let a ball escape.
    const double OPPOSED "0.95"
    # Balls in a row through which a squeeze is followed. A longer row is caught by its cores.
    const int LONGEST_CHAIN "256"
    # In radii. An obstacle that has passed this far through a squeezed ball forgets which side it was on.
    const double FORGET_SIDE "4.0"

    # In the obstacles' own speeds: the most that a pinch can give a ball. A clean hit gives up to this.
    const double PINCH_SPEED "2.0"
    # In seconds. Hits by moving obstacles that are no further apart belong to one pinch.
    const double PINCH_TIME "0.25"

    # In radii: the play that a yielding obstacle leaves a ball. More, and the gap shows; less, and the ball
    # rattles there.
    const double YIELDING_PLAY "0.02"

    # ---- Links

    # How many times as firmly as its web's whole mass a rod resists a stretch. More, and rounding swamps the
    # lightest ball; less, and a chain gives.
    const double RIGID "1e4"
    # In radians a substep: a spring that would swing its web's whole mass faster acts as a rod. More, and it
    # turns small errors of length into speed; less, and springs that could be followed do not swing.
    const double STIFFEST_SWING "4.0"
    # The balls that press on a web and are solved with it: this many, and as many more for each of its own.
    # Fewer, and a heap stretches a bridge; more, and a chain in a pile is slow.
    const int LOADS "32"
    const int LOADS_EACH "4"
    # As a share of its web's mass: the least that a ball counts for, so that rounding does not swamp it.
    const double LIGHTEST "1e-8"
    # Steps of Newton's method for a web. Two or three nearly always do, and a whip's crack may take ten.
    const int WEB_STEPS "24"
    # Those of them in which a rope or a contact may be taken up. Fewer, and more are overrun for a substep.
    const int TAKING_UP_STEPS "12"
    # As a fraction of a link's length: a step so small that the web counts as solved. More, and energy leaks.
    const double WEB_SOLVED "1e-7"
    # As a fraction of a link's length: an error that is mended by a drift. Less, and balls always drift.
    const double MISFIT "1e-6"
    # In radii: the error that a web among balls mends by force. More, and a pressed web jitters; less, and it
    # creeps.
    const double LINK_GIVE "0.02"
    # The share of that error in a substep. More, and the work of mending it walks a heap along the floor.
    const double GIVE_RATE "0.01"
    # In radii, or else in the link's present length: the most that is mended in a substep. More, and a chain
    # overshoots; less, and a winch lags.
    const double MENDED_RADII "0.5"
    const double MENDED_SHARE "0.1"
    # How many times its own mass a web may seem to an anchor that moves it. More, and a chain that is pulled
    # straight lashes about; less, and a ball on a slanted rod lags behind.
    const double LEVERAGE "8.0"
    # The share of its last pull from which a strained link starts. More, and the strain hums on.
    const double RELIEF "0.5"
    # How many times the rest of its web a ball counts for in a drift, for some ticks after it is put somewhere.
    const double HOLDING "20.0"
    const int HELD_TICKS "4"
    # A loaded rope that is made longer by less than this factor stays taut, so that lowering makes no hits.
    const double PAYING_OUT "1.1"
    # In radians: the most that a link may turn before it is solved again. More, and a fast whirl runs slow.
    const double LINK_TURN "0.1"
    # In radii: how far its tug alone may move a ball that is pressed on anything, before it is solved again.
    # More, and a light ball slips from under a heavy one, or is shot off a peg; less, and a bridge is slow.
    const double TUGGED "0.1"
    # In radii: the same for any ball in contact, past which its tug is cut. More, and one that slips out of a
    # web's impossible pull is shot off so fast that a tick takes seconds.
    const double MOST_TUG "20.0"
    # In times until a rope goes taut: the span of a web with springs. At 1, it often ends just too soon.
    const double PAST_JERK "1.05"
    # In substeps: the shortest time for which a web is solved.
    const double SHORTEST_TUG "0.03"
    # The times in a tick that a ball's web is solved again for a blow or a jerk. After that, each waits for
    # the next of so many spans in a substep, which bounds the work.
    const int RELINKS "48"
    const double UNWATCHED_SPANS "8.0"
    # In radii and substeps: one that would put a length out by this much waits no longer, but at least so long.
    const double UNWATCHED_GIVE "0.2"
    const double SHORTEST_WAIT "0.003"
    # Rounds in which only the most strained links break. After them, all that are over their limits do.
    const int BREAKING_ROUNDS "8"
    # The most that one pull on a winch speeds up a swing. More, and a large one flings the ball.
    const double WINDING "2.0"
    # In products of blocks: the work of factoring one web, past which a step is refused. A square net of
    # 100 x 100 balls takes about that much.
    const double MOST_WEB_WORK "3e7"

    # ---- Sleep

    # In seconds: how often rest is judged. Less, and a swing sleeps at its turning point.
    const double REST_WINDOW "0.25"
    # In radii a second, for each ball of an island, because the solver's noise grows with the island.
    const double REST_SPEED_EACH "0.001"
    # How many times that limit an island gets from one that rests beside it. Less, and caged balls roll for
    # long.
    const int CAGED "4"
    # In radii a second: the limit for any island. More, and slow rolling freezes; less, and piles stay awake.
    const double REST_SPEED "0.15"
    # In radii, seconds and radians a second. A strained island is at rest once no ball has got this far in
    # this time, and none spins faster. More, and a slow collapse freezes; less, and a heavy ball bobs on.
    # For a ball that friction grips, the spin that is allowed grows with that time.
    const double HUM "0.25"
    const double HUM_TIME "3.0"
    const double HUM_SPIN "5.0"

    # ---- Forces

    # The fraction by which drag or a field may change before it is fitted again. The error is its square.
    const double REFIT "0.1"
    # In ticks: the shortest fit to a field or a turning friction, and the shortest slip of a ball that has
    # stopped on cloth. It bounds the work near a singularity.
    const double SHORTEST_FIT "0.002"
    # As a fraction of a fit's chord: how far its end may be from the one that the fields' mean was taken to.
    # More, and a quick orbit drifts; less, and ordinary flight pays for another round.
    const double CHORD_ERROR "1e-8"
    # Rounds of finding that mean. Three do, unless the fit is the shortest. Fewer, and such an orbit drifts.
    const int CHORD_ROUNDS "12"
    # In radii. A ball that drag will shift by less than this is at its terminal velocity.
    const double TERMINAL "1e-7"
    # In radii: the least core of a radial field, which keeps it finite at its centre.
    const double FIELD_CORE "0.1"
    # An acceleration beyond any use, to which a field is cut so that its square is still finite.
    const double HUGE "1e60"
    # Zone borders crossed per ball and tick, after which the ball floats on the border.
    const int ZONE_CROSSINGS "32"

    # As a fraction of the roll: the slip that counts as rolling. Less, and rounding starts slides.
    const double NO_SLIP "1e-13"
    # In radii: how far above a ball's centre a cushion meets it. The WPA's nose is at 63.5% of the diameter.
    const double NOSE "0.27"
    # How many times as fast a ball shakes across a cushion's nose as in and out of it. This is pooltool's.
    const double SHEAR_FREQUENCY "1.8"
    # The steps in which a ball is followed into a cushion, and again out of it. The error in its velocity is
    # about a thousandth.
    const int CUSHION_STEPS "16"

    # ---- Aiming
    # In seconds: the shortest step, used near the target. Within a step, the flight counts as a parabola.
    const double SHORTEST_STRIDE "(1.0 / 60)"
    # The part of its distance from the target that the ball covers in a step. At 1, a pass could be skipped.
    const double AIM_STRIDE "0.7"

    # ---- Neighbours. These change only the speed.

    # In radii: the smallest skin. Less, and a settling pile keeps finding neighbours again.
    const double LEAST_SKIN "0.3"
    # In radii: the largest skin, unless the ball has shown that it is alone.
    const double MOST_SKIN "4.0"
    # New skins in a crowd per ball and tick, after which each is twice as wide. A million radii a second
    # takes 4,000. With no limit, a speck that is carried along among others takes for ever.
    const short MOST_RENEWALS "30000"
    # In radii: how far a fast crowd travels between renewals of its skins. More, and each ball has many
    # neighbours.
    const double CROWD_TRAVEL "1.3"
    # The same for a dense gas, in mean free times. Each hit forecasts all of a ball's neighbours again.
    const double FREE_PATHS "0.7"
    # In those times: how long a skin is fitted for, so that it outlasts the horizon.
    const double SKIN_MARGIN "1.2"
    # In substeps: the shortest time between those renewals.
    const double SHORTEST_LOOKAHEAD "0.125"
    # In ticks: the longest.
    const double LONGEST_LOOKAHEAD "2.0"
    # As a fraction of the skin: a path that sags less is taken as straight, to find when it leaves.
    const double NEARLY_STRAIGHT "0.1"
    # In ticks of travel at the mean speed: the skin that most balls stay in even when they are hit.
    const double SHARED_SKIN "1.3"
    # In ticks: how long a skin should last for a ball that gets a new fit in each.
    const double REFITTED_TICKS "6.0"
    # Balls count as often hit when there is a hit for each of them within this many ticks.
    const double BUSY_TICKS "10.0"
    # In ticks: the longest time over which those hits are counted.
    const int HIT_MEMORY "16"
    # With at most one contact for this many balls, the held ones alone are forecast again each substep.
    const int HELD_SHARE "3"
    # With under one ball in this many awake, those are forecast one by one.
    const int AWAKE_SHARE "8"
    # One ball in this many may be about to leave its skin before all are renewed together.
    const int ESCAPE_SHARE "12"
    # The balls or pairs that are looked at to judge them all.
    const int SAMPLE "256"
    # The same for the crowd, before each substep. Twice as many may be taken.
    const int CROWD_SAMPLE "24"
    # In ticks: the travel for which a mover's box has room to spare. More, and searches find it in vain.
    const double ROAMING_TICKS "3.0"
    # A query looks at every ball, and not in the grid, if there are no more than this.
    const int FEW_BALLS "32"
    # With fewer skins than this, the grid's first level takes so many times the usual range of sizes. Each
    # further level costs every ball a search.
    const int FEW_SKINS "400"
    const double FIRST_LEVEL "4.0"
    # Cells for each skin, up to which they are sorted row after row and not hashed.
    const double DENSE_CELLS "8.0"
    # Fewer balls, or contacts, fit in the cache in any order.
    const int REORDERED_BALLS "1500"
    # In renewals of all skins with every neighbour far off in memory: the loss that pays for reordering.
    const double DISORDER "4.0"
    # Contacts are put in order again after this many beginnings and endings for each.
    const double CHURN "1.0"
    # Forecasts are sorted when there are this many. Fewer are as quick in the heap.
    const int SORTED_FORECASTS "32"
    # Balls that fit in a processor's cache. With more, each event's memory is asked for ahead of time.
    const int CACHED_BALLS "4000"
    # The same for the largest cache, and the balls of each pair.
    const int STREAMED_BALLS "30000"
    # In events: how far ahead.
    const int LOOK_AHEAD "6"
    # Pairs for each ball, above which new balls must be lying on top of each other.
    const int HEAPED "32"
    # A ball that leaves its skin with no more neighbours than this gets a wider one.
    const int FEW_NEIGHBOURS "4"
    # A widened skin that has more pieces than this within it is narrowed again.
    const int MANY_PIECES "12"

    # ---- Threads. These too change only the speed.

    # With fewer balls awake, handing out work takes as long as doing it.
    const int SHARED_BALLS "3000"
    # The items in a chunk of work: some microseconds' worth. Contacts come in whole blocks.
    const int BALL_CHUNK "256"
    const int PAIR_CHUNK "1024"
    const int CONTACT_CHUNK "256"
    # In seconds: how long a worker watches for the next job before it sleeps.
    const double WATCH "5e-4"
    # In seconds. A longer wait for a worker means that the machine is busy.
    const double STALL "4e-4"
    # After such a wait the workers are left out for this many times as long, which bounds the loss.
    const double STALL_PENALTY "12.0"
