"""The tracker's settings, with a record for each step. The fitted weights are apart, in `weights.json`.

Unless a comment says otherwise, lengths are in die edges, areas in die faces, and times in seconds of the
source's clock. Pixels are those of the small pictures, and levels run from 0 to 255.
"""

from typing import NamedTuple


class AlignmentSettings(NamedTuple):
    margin: int = 3  # pixels around the foreground that are not judged by
    spread: float = 0.4  # of the picture that the evidence must span, or one thing moved and not the camera
    noise_floor: float = 16  # levels added before taking logarithms
    relief_window: int = 9  # pixels over which the light is taken to be even

    # Finely, by landmarks.
    steep: float = 0.015  # the relative change of light from pixel to pixel that is an edge and not noise
    most_landmarks: int = 1500
    fewest_landmarks: int = 60
    rounds: int = 5
    least_error: float = 0.01  # in relief; a landmark's error is judged against the usual one plus this
    damping: float = 0.01  # keeps the move small along an edge, where the landmarks say nothing
    too_small: float = 0.05  # pixels; such a move is left out, so that a still camera's errors never add up
    landmark_error: float = 0.6  # pixels within which a landmark bears the move out
    landmarks_agreeing: float = 0.8  # the share that must, or there may have been a jolt

    steadiness: float = 0.03  # the share of the landmarks that must gain by a move that does not fit well

    # Roughly, after a jolt.
    change: int = 10  # levels
    least_changed: float = 0.005  # of the picture
    most_corners: int = 50
    fewest_corners: int = 8
    faintest_corner: float = 0.004  # of the strongest
    corners_apart: int = 9  # pixels
    corner_window: int = 13  # pixels
    corner_error: float = 0.4  # pixels
    corner_trials: int = 100
    codec_corners: float = 0.1  # pixels; corners that move less were made by a video codec, and stay put
    window_power: float = 0.1  # flattens the window for phase correlation, since a tray's walls are far out
    largest_bump: float = 0.15  # of the picture, from one view to the next
    unexplained: float = 0.4  # the share of the change that a shift may leave


class ForegroundSettings(NamedTuple):
    light_sample: int = 5  # the light is judged by every so many rows and columns
    same_light: float = 0.1  # pixels whose brightness changed within this share of the usual show the light
    black: float = 4  # levels added, so that black has a colour
    noise_floor: float = 12  # levels added before taking logarithms

    # Colour.
    tint: float = 7  # levels by which a colour must differ from the background's, under any strength of light
    tint_by_brightness: float = 0.012  # of the sum of its channels, on top
    burnt_out: int = 245  # the level above which colours cannot be trusted
    still_burnt_out: float = 0.8  # such a place is still so with this share of its light
    burnt_tint: float = 21  # levels allowed there, on top
    sharp: float = 0.4  # the change of light among neighbours that no shadow makes
    brighter: float = 1.45  # a shadow that lifts brightens the table by less than this, a pale thing by more
    shade: float = 0.15  # the change of brightness that counts as shade

    # Movement.
    move: float = 6  # levels by which a pixel must leave the range of its old neighbours
    flicker: float = 0.09  # of its brightness, on top, which bands of flicker may account for

    # Contours and ghosts.
    contour: float = 0.1  # the step in the logarithm of the light that is an edge
    contour_by_edge: float = 0.25  # of the background's own step there, on top
    contour_slack: int = 2  # pixels between a contour and the border that it belongs to
    contour_share: float = 0.4  # a region with less of a contour along its border is a ghost
    contour_lost: float = 0.2  # so is a still one whose border has this much more in the background
    inside: int = 4  # pixels from its border
    strong_contour: float = 0.25  # a step that shows a thing, even in a ghost
    least_ghost: int = 20  # pixels

    # Grain, measured in the logarithm of the light.
    grain_window: int = 7  # pixels
    faint_grain: float = 0.007
    clear_grain: float = 0.06
    grain_over_noise: float = 3  # as a ratio of powers
    grain_shows: float = 0.8  # the likeness to the background's above which it shows
    grain_hidden: float = 0.35  # the share of the background's below which it is hidden
    many_edges: float = 0.7  # the share of a window that is contour among fingers
    least_hand: int = 300  # pixels; only what is as large is told by the grain


class BackgroundSettings(NamedTuple):
    pixels: int = 160 * 120  # in a small picture
    least_side: int = 8  # pixels
    large_frame: float = 5.5  # times as wide as a small picture; such a frame is shrunk in two steps
    stir: int = 9  # levels by which the picture must change to be worth a closer look,
    stirred_pixels: int = 2  # in so many pixels
    drift: float = 2  # pixels that the camera may move before the table is remembered anew
    light_window: int = 25  # pixels over which the light on a covered part of the table is judged
    light_tint: float = 1.4  # a change of light changes no channel by more than this factor against another
    light_doubt: float = 1.0  # levels added, so that it stays as it was where nothing around is in view
    large_thing: float = 0.025  # of the picture
    crack: int = 7  # pixels; gaps in such a thing up to this are part of it

    # A picture that is dazzled.
    dazzle: float = 2  # the factor by which the light has changed,
    dazzled_share: float = 0.7  # in this share of the picture
    dazzle_floor: float = 8.0  # levels added before dividing
    white: int = 250  # a background above this level was burnt out,
    off_white: int = 232  # and has cleared when it falls below this

    # A picture that is out of line with the background.
    cells: int = 4  # across and down
    strong_edge: int = 24  # levels
    edges_in_a_cell: float = 0.01  # of its pixels
    edges_kept: float = 0.35  # a cell with less of its edges has lost them
    cells_lost: float = 0.75  # of those that had edges must have lost them, and have others


class PatternSettings(NamedTuple):
    patch: float = 1.2  # the width that is compared with the background
    least_patch: int = 5  # pixels
    same: float = 0.85  # a find with this likeness to the background is part of it
    similar: float = 0.35  # so is one with this, if it has the place and the face of a motif
    near: float = 0.35  # to have something's place
    most_dice: int = 12  # a picture with more finds has a pattern


class AppearanceSettings(NamedTuple):
    memory: int = 40  # dice
    fewest: int = 4
    # How far apart two dice of a set may seem.
    hue: float = 0.2  # a and b of CIE Lab, over the lightness
    lightness: float = 0.5  # as a logarithm
    size: float = 0.3  # as a logarithm
    slant: float = 0.25

    # How far a pixel of a die may differ from the colour of its top face.
    pixel_hue: float = 0.1
    pixel_hue_by_vividness: float = 0.35  # of the die's own hue, on top
    darkest_pixel: float = 0.65  # of its lightness
    lightest_pixel: float = 1.3


class ScanningSettings(NamedTuple):
    outline_margin: float = 0.08  # of the picture, watched around the outlines
    glance: float = 0.045  # the least time between frames that are looked at
    idle_glance: float = 0.09  # the same, while all is still
    usual_edge: float = 1 / 16  # of the picture's mean side, until dice have been read
    most_cocked: int = 2  # if more dice seem cocked, and most of them, it is the camera that has turned
    sizes: int = 40  # readings whose median is the size of a die

    # When to read.
    between_readings: float = 0.09
    busy_readings: float = 0.6  # between readings while an arm moves and nothing new lies still
    worth_reading: float = 0.5  # the area of loose things that have stopped
    worth_rereading: float = 0.6  # the area of loose things that a reading has not explained
    retries: int = 3  # readings of a still picture that leaves doubt
    shortest_idle_wait: float = 1.0  # a still tray is read now and then, in case light or focus has come back
    longest_idle_wait: float = 8.0

    # Templates, in their own pixels.
    template: int = 16  # wide
    template_edge: int = 12  # of the die in it
    template_slack: int = 2  # how far it is sought
    looks_the_same: float = 0.8  # the correlation at which a die still looks as it was read
    overlap: float = 0.6  # a find this near to a template replaces it

    # The background.
    becomes_background: float = 2.5  # whatever lies still for this long, and is no die
    steady: float = 0.3  # a ghost does so sooner, and a picture that is out of line is then learnt anew
    between_updates: float = 0.6
    margin: float = 0.5  # around dice and moving things, which stays as it was
    between_checks: float = 0.12  # of whether it is out of line
    out_of_line: float = 2.5  # it is learnt anew after this long, even if the picture has not stopped moving


class SceneSettings(NamedTuple):
    crack: float = 0.3  # gaps in the foreground up to this are closed
    speck: float = 0.45  # and what is then narrower is left out
    die_radius: float = 0.95  # takes in a die's sides too
    die_middle: float = 0.3
    die_sized: float = 0.7  # the least width of a die, which its shadow's fringe lacks
    least_rolling: float = 0.15  # the area that must move

    # Arms.
    border: int = 3  # pixels
    fingers: float = 4.0  # the least area of an arm that crosses the border
    palm: float = 3.0  # the least width of a hand that seems cut off from the border
    limb_crack: float = 0.6  # gaps between an arm and its shadow up to this are closed
    arm_margin: float = 0.5  # what is this near to an arm is not loose
    arm_at_border: float = 6  # the border's pixels that a whole arm covers, as a length
    arm_length: float = 0.8  # picture widths from the border to the player

    # From a die's middle to an arm.
    over: float = 0.8
    touching: float = 1.1
    holding: float = 1.5  # a die is held if the arm fills
    held_share: float = 0.7  # this share of the square around it
    clear: int = 4  # further counts for no more


class ArrivalSettings(NamedTuple):
    scenes: int = 120  # that are remembered
    look_back: float = 3.0
    other_size: float = 1.25  # if the size of a die changes by this factor, past scenes are looked at again
    at_the_place: float = 0.5  # a die moved when, this near to its middle,
    least_movement: float = 0.08  # this area moved

    roll: float = 0.6  # the time before a die stops in which its rolling is sought,
    rolling_near: float = 2.5  # this near to its place
    longest_roll: float = 1.2
    longest_frame: float = 0.17  # a frame counts for no more of a roll than this
    break_in_a_roll: float = 0.24
    least_travel: float = 0.1  # the area of a die's colour that must both come and go in a frame

    hand: float = 12.0  # a true arm has this area at some time
    hand_seen_within: float = 1.5  # before the die stops
    right_over: float = 0.4  # an arm this near to a place hides it
    cup_radius: float = 2.0
    hand_reach: float = 4.0  # an arm holds still unless, this near to the place,
    least_stir: float = 0.5  # this area of it moves
    briefest_arm: float = 0.22  # dice that roll in over the border in a bunch pass for an arm, but for less
    reach_fades: float = 0.5  # an arm's movement counts for less by a factor of e after this


class TrackSettings(NamedTuple):
    readings: int = 5  # that are remembered
    gone_remembered: int = 30  # tracks
    earlier_ids: int = 9
    overlooked: float = 0.3  # the probability that something is a die, by a reading that did not find it
    surest_die: float = 0.999
    creep: float = 0.15  # a die that has come this far is not at rest yet
    gone: float = 0.2  # a die that is missing for this long, with no arm over it, has left
    grasp: float = 1.3  # a die that is lost with an arm this near was lost to it
    knock_near: float = 2.5  # and otherwise to a knock if, this near,
    least_knock: float = 0.1  # this area moves
    before_a_grab: float = 0.6  # the time around a grab in which the arm's side is judged
    after_a_grab: float = 0.1


class AssociationSettings(NamedTuple):
    same_place: float = 0.35  # a find this near to a track may be its die
    very_same_place: float = 0.075  # and this near, it is, even if the track had gone
    other_size: float = 1.6  # a find that is this much larger or smaller is something else, such as a cup
    no_room: float = 0.9  # two dice cannot lie nearer than this
    plain_view: float = 0.2  # a sure find that lasts this long is a die, even beside a hand and a hidden one
    long_hidden: float = 2.0  # a die that has been hidden for this long may well have been picked up
    another_face: float = 0.03  # two readings that agree with a lower probability are of different faces
    likely_move: float = 0.4  # the probability at which a missing die is linked to a new one of any face


class FeatureSettings(NamedTuple):
    """Each feature's scale, or the most that it counts."""

    surely_rolled: float = 0.12
    surely_travelled: float = 0.2
    long_roll: float = 0.5
    stayed: float = 0.24
    roomy: float = 4.0
    packed: float = 1.6
    touching: float = 1.4
    row_gap: float = 2.2  # between neighbours in a row
    row_bend: float = 0.25  # radians
    heap: int = 3  # dice
    overlap: float = 1.1
    coincidence: float = 20  # a chance of one in this counts as 1
    most_coincidence: float = 2.5

    uncovered: float = 0.5  # a die that was covered this long before it stopped came from under an arm
    hurry: float = 1.2
    brief: float = 0.5
    long_pause: float = 0.5
    cup_pause: float = 0.4
    cup: float = 5.0  # the width of one
    just_before: float = 0.25
    just_after: float = 0.1

    shortest_move: float = 0.045  # a time
    longest_move: float = 4.0  # a time
    long_time: float = 2.0
    short_move: float = 2.0  # a length
    telling_move: float = 3.0  # a length, which shows a direction
    usual_speed: float = 20  # edges a second
    fastest: float = 60


class ThrowSettings(NamedTuple):
    # When dice are judged.
    quiet: float = 0.24  # nothing has rolled for this long
    patience: float = 0.6  # the wait if a die is doubtful, or an arm is close and may hide more
    arm_close: float = 2.0
    longest_wait: float = 1.8  # if something else never stops
    longest_hold: float = 1.5  # for a die that seems to be held
    least_rest: float = 0.12  # a die that lay for less was read in passing
    together: float = 0.45  # dice that stop within this of one another are a group
    judged_again: float = 1.5  # dice of the throw that stopped within this are judged with late ones

    # Which dice belong to the latest throw.
    late: float = 4.0  # those that land within this, with none picked up
    quickest: float = 0.6  # no die is picked up and thrown in less; one that seems to be was knocked
    tip: float = 1.6  # a die that tips over goes no further
    cocked: float = 0.3  # the probability at which a die may be thrown again
    grab: float = 0.3  # the time within which dice leave together
    grab_margin: float = 0.5  # a die that an arm hid for less may not have been picked up

    # Probabilities of being thrown.
    worth_telling: float = 0.04  # the least that makes an observation
    least_probability: float = 0.002
    surely_thrown: float = 0.8  # such a die shows what this table's dice look like
    on_request: float = 0.99  # when a player has said that there is a throw
    from_nowhere: float = 0.15  # the most for dice that neither rolled
    brought_within: float = 1.0  # nor were under an arm this long before
    long_unread: float = 2.5  # a die that is found so long after it last moved
    lay_unread: float = 0.98  # lay there before, with this probability
    start: float = 5.0  # for this long after the start, a die that comes to light
    ghost_near: float = 2.0  # this near to a ghost lay under something,
    least_ghost: float = 4.0  # if the ghost has this area there

    hidden_since: float = 0.3  # a die whose place has been covered since this long after the throw
    was_hidden: float = 0.85  # is one of its dice, with this probability

    # The table's customs and fixtures.
    slam_pause: float = 0.2  # a cup is held still for at least this long
    custom: float = 0.4  # the weight of the latest throw in the share that came from under a cup
    outlasted: int = 12  # what lies unmoved through so many throws is part of the table
    outlasted_from_start: int = 4  # the same, for what lay there at the start
    recent_groups: int = 8  # by which the tracker's health is judged


class SideSettings(NamedTuple):
    telling_path: float = 2.0  # dice must roll this far to show where they came from
    letting_go: float = 0.9  # an arm that is not seen this long before dice land threw from out of sight
    same_side: float = 60  # degrees
    wind_up: float = 3.0  # the time before a throw in which the thrower's arm is sought


class UnreadSettings(NamedTuple):
    memory: int = 50  # signs
    least_area: float = 0.8  # of an unread die
    most_area: float = 16.0  # of a heap of them
    shadow: float = 2.0  # the least width of an arm's
    least_coloured: float = 0.3  # the area of one that has the colour of this table's dice
    beside: float = 1.5  # what is this near to a known die is that die
    between_looks: float = 0.12
    rest: float = 0.2  # the break that ends a roll
    lying: float = 0.45  # the least time that a throw lies still, since players look at it
    recent: float = 2.5  # and the most, since it came
    least_rolling: float = 0.1
    long_roll: float = 0.25  # for a roll that leaves nothing lying
    slid_within: float = 0.3  # a die that was lost this long before the thing set off may be it
    same_throw: float = 1.5  # things that stop within this of one another

    # The probability of an unread throw, by its sign.
    rolled_and_lay: float = 0.9
    slammed: float = 0.8  # it came from under an arm, at a table where a cup is slammed
    let_go: float = 0.5  # the same, at other tables
    only_rolled: float = 0.5


class Settings(NamedTuple):
    alignment: AlignmentSettings = AlignmentSettings()
    foreground: ForegroundSettings = ForegroundSettings()
    background: BackgroundSettings = BackgroundSettings()
    pattern: PatternSettings = PatternSettings()
    appearance: AppearanceSettings = AppearanceSettings()
    scanning: ScanningSettings = ScanningSettings()
    scenes: SceneSettings = SceneSettings()
    arrivals: ArrivalSettings = ArrivalSettings()
    tracks: TrackSettings = TrackSettings()
    association: AssociationSettings = AssociationSettings()
    features: FeatureSettings = FeatureSettings()
    throws: ThrowSettings = ThrowSettings()
    sides: SideSettings = SideSettings()
    unread: UnreadSettings = UnreadSettings()
