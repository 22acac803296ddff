"""How far the referee searches, and what each kind of explanation costs. `habits.py` has the usual play.

A cost is the negative natural logarithm of a probability: 2.3 is one time in ten, and 7 one in a thousand.
What players state has no cost, since an account that breaks it is dropped.
"""

import math

# The search.
BEAM = 10  # accounts kept alive
ALIKE = 3  # of which at most so many stand in the same position, and differ only in past points
MARGIN = 11.0  # an account that costs this much more than the best is dropped
HINDSIGHT = 10  # the camera may revise at least so many pieces of evidence, and at most twice as many
MEMORY = 300  # lines of the sheet from which a search learns the table's habits
CLOSE = 1.2  # a runner-up that costs no more than this above the best is asked about
CLOSE_FOR_A_SEAT = 2.5  # the same, where a wrong guess would move every later turn by a seat
TELLING = 0.7  # if the pictures fit two accounts to within this, only habit sets them apart

# The dice.
LEAST_PROBABILITY = 0.003  # the tracker is never believed beyond this
NO_THROW = 1.5  # dice that are only moved make a legal count less often, though those handed on do
SET_DOWN = 0.25  # dice with a lower probability of being thrown are not asked about before the next throw
MOST_OWED = 2.5  # the largest estimate for a keep or bank that is still to come
NOT_PICKED_UP = 4.5  # a die of the last throw lies there, though it was not kept
STRANGER = 3.0  # a die lies there that nobody kept: it was knocked over, misread, or is a spare
KNOCKED = 0.9  # the share of STRANGER that is waived for a die that rolled, since it may have been knocked
LIFTED_LAST = 0.7  # the kept dice were taken out after the others
OTHER_KEEP_LIFTED = 4.5  # a grab took just the dice of another legal keep
WRONG_ODD_DIE = 4.0  # its colour says otherwise

# How people play. The table's own habits soon outweigh these.
POORER_BANK = 4.5  # banking less than the throw allows
HOT_DICE_REFUSED = 2.0  # keeping fewer so as to bank
UNSEEN_ROLL_ON = 2.5  # where no arm can show who threw, a roll-on is usually tapped
SMALL_BANK = 2.7  # a bank that costs more than this is asked about
UNTOLD = 0.3  # each less usual way to fill in what a tap left open, such as the dice that a score left

# The camera's faults and the players'.
SEEN_TWICE = 4.5  # on top of NO_THROW, less the cost of throwing the same faces again
UNSEEN_DIE = 5.2  # on the floor, or hidden
UNSEEN_DIE_SCORES = 1.4
MISSED_THROW = 6.0
STAND_INS = 2.5  # where the tracker suspects a missed throw, any guess at its faces is still a long shot
UNREAD = 0.5  # the tracker's probability of an unread throw from which it is always asked about
NO_BANK = 6.0  # a turn ends with too little to bank
OUT_OF_TURN = 7.5
HANDED_ON = 3.0  # on top, for the last thrower, whose arm often gathers the dice for the next
MISFIT = 13.0  # a throw is left out
AFTER_THE_WIN = 1.0  # someone throws all the dice though the game is over

# After a correction.
CHANGE = 1.0  # a piece of evidence that was not corrected is explained otherwise than before
LAPSED = 2.0  # a tapped keep or bank was made on a throw that now shows other faces
UNFIT = 9.0  # a turn keeps its last points, though its throws do not give them
UNFIT_THROW = 2.0  # for each throw of such a turn, which is about what explaining an ordinary throw costs
SKIPPED = 10.0  # players are passed over, so that a tapped turn stays with its player
LAST_RESORT = 30.0  # throws are left out, or a turn is ended for its player


def of(probability: float) -> float:
    return -math.log(max(probability, 1e-9))
