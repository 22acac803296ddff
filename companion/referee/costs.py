"""The referee's settings, all of them.

A cost is the negative natural logarithm of a chance, so 2.3 is one time in ten and 7 one in a thousand.
"""

import math

# The search.
BEAM = 10  # accounts kept alive
ALIKE = 3  # of which at most so many stand in the same position, and differ only in past points
MARGIN = 11.0  # one that costs this much more than the best is dropped
HINDSIGHT = 12  # pieces of evidence; what is older changes only by a player's word
CLOSE = 1.2  # a runner-up this near is asked about,
TELLING = 0.7  # unless the pictures fit both to within this, and only habit sets them apart

# The dice.
LEAST_ODDS = 0.003  # the tracker is never believed beyond this
NO_THROW = 3.0  # dice that are only moved seldom make a legal count, which the tracker cannot know
MOST_OWED = 2.5  # for the keep or bank that is then still to come
NOT_PICKED_UP = 4.5  # a die of the last throw lies there, though it was not kept
STRANGER = 3.0  # a die lies there that nobody kept: it was knocked over, misread, or is a spare
KNOCKED = 0.9  # the share of that which is waived for a die that rolled, since it may have been knocked over
LIFTED_LAST = 0.7  # the kept dice were taken out after the others
OTHER_KEEP_LIFTED = 4.5  # a grab took just the dice of another legal keep
WRONG_ODD_DIE = 4.0  # its colour says otherwise

# How people play. The table's own habits soon outweigh these.
POORER_BANK = 4.5  # banking less than the throw allows
HOT_DICE_REFUSED = 2.0  # keeping fewer so as to bank
UNSEEN_ROLL_ON = 2.5  # where no arm can show who threw, a roll-on is usually tapped
CHANGE_OF_HEART = 2.0  # all the dice are thrown after a roll-on was tapped
SMALL_BANK = 2.7  # a bank less likely than this is asked about

# The camera's faults and the players'.
SEEN_TWICE = 7.5  # less the chance of throwing the same faces again
UNSEEN_DIE = 6.0  # on the floor, or hidden
UNSEEN_DIE_SCORES = 1.4
MISSED_THROW = 6.0
STAND_INS = 2.5  # where the tracker suspects a missed throw, any guess at its faces is still a long shot
NO_BANK = 6.0  # a turn ends with too little to bank
OUT_OF_TURN = 7.5
HANDED_ON = 3.0  # on top, for the last thrower, whose arm often gathers the dice for the next
STATED_OUT_OF_TURN = 3.0  # players said whose throw it was
MISFIT = 13.0  # a throw is left out
AFTER_THE_WIN = 1.0  # someone throws all the dice though the game is over
AS_TAPPED = 1.0  # after a repair, a tapped bank keeps its points though more could now be kept
MOOT_TAP = 4.0  # a tapped keep or bank that is no longer possible

# After a repair that no legal game fits.
STANDS = 5.0  # a turn keeps its score though its throws do not give it
OVERRULED = 9.0  # for each throw that is left out of such a turn
HOLD_BROKEN = 30.0  # a throw changes hands, or ends a turn that went on


def of(chance: float) -> float:
    return -math.log(max(chance, 1e-9))
