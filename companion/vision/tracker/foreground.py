"""Compares a small picture with the background: what lies on the table, and what is only light?

Three things set an object apart from a shadow. It has another hue, or it hides the table's grain, and it has
a contour: edges that the picture has and the background lacks.
"""

from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.tracker import masks
from companion.vision.tracker.masks import NEIGHBOURS, Pixels, as_mask, steps, strongest, without
from companion.vision.tracker.settings import ForegroundSettings

_SUM_OF_CHANNELS = np.ones((1, 3), np.float32)


class Difference(NamedTuple):
    """Masks of how a picture differs from the background."""

    foreground: Pixels  # things on the table
    shaded: Pixels  # the table's hue at another brightness: a shadow, or a thing that cannot be told from one
    ghosts: Pixels  # differences with no contour: the light has changed, or a remembered thing has left


class _Contours(NamedTuple):
    """Masks of the edges at which a picture and the background differ."""

    present: Pixels  # those that are in the picture
    former: Pixels  # those that are in the background
    strong: Pixels  # those of the picture that are more than the table's grain


def difference(
    background: Pixels, picture: Pixels, changed: Pixels, settings: ForegroundSettings
) -> Difference:
    """`changed` is a mask of what moves. It counts as contour, since a fast arm is smeared."""
    relit = lit_like(background, picture, settings)
    coloured, shaded = by_colour(relit, picture, settings)
    if masks.count(coloured | shaded) < settings.least_ghost:
        return Difference(coloured, shaded, np.zeros_like(shaded))
    contours = _contours(relit, picture, settings)
    foreground = _by_grain(relit, picture, coloured, shaded, contours.present, settings)
    ghosts = _ghosts(foreground, contours, changed, settings)
    return Difference(without(foreground, ghosts), without(shaded, ghosts), ghosts)


def lit_like(old: Pixels, new: Pixels, settings: ForegroundSettings) -> Pixels:
    """`old` with the flicker, exposure and white balance of most of `new`."""
    sample = np.s_[:: settings.light_sample, :: settings.light_sample]
    ratios = (new[sample].reshape(-1, 3) + 1.0) / (old[sample].reshape(-1, 3) + 1.0)
    green = ratios[:, 1]
    usual = ratios[np.abs(green / _median(green) - 1) < settings.same_light]
    return cv2.transform(old, np.diag(_median(usual)))


def by_colour(background: Pixels, picture: Pixels, settings: ForegroundSettings) -> tuple[Pixels, Pixels]:
    """Masks of what no strength of light could make of the background, and of what is merely shaded."""
    old = cv2.blur(background, (3, 3)).astype(np.float32) + settings.black
    new = cv2.blur(picture, (3, 3)).astype(np.float32) + settings.black
    light = _summed(old * new) / _summed(old * old)
    tint = new - old * cv2.merge([light] * 3)
    allowed = settings.tint + settings.tint_by_brightness * _summed(new)
    is_burnt_out = cv2.blur(strongest(cv2.max(background, picture)), (3, 3)) > settings.burnt_out
    allowed[is_burnt_out & (light > settings.still_burnt_out)] += settings.burnt_tint
    is_tinted = _summed(tint * tint) > allowed * allowed
    # A shadow is smooth, while pips and edges change the light from one pixel to the next.
    is_sharp = steps(light) > settings.sharp * light
    is_new = _beyond_neighbours(background, picture) > settings.tint
    coloured = (is_tinted | is_sharp | (light > settings.brighter)) & is_new
    return as_mask(coloured), as_mask(np.abs(light - 1) > settings.shade)


def change(old: Pixels, new: Pixels, settings: ForegroundSettings) -> Pixels:
    """A mask of what has moved between two pictures, with shadows. They are blurred since pips shimmer."""
    before = cv2.GaussianBlur(lit_like(old, new, settings), (3, 3), 0)
    after = cv2.GaussianBlur(new, (3, 3), 0)
    allowed = cv2.convertScaleAbs(strongest(after), alpha=settings.flicker, beta=settings.move)
    return as_mask(cv2.max(_beyond_neighbours(before, after), _beyond_neighbours(after, before)) > allowed)


def likeness(background: Pixels, picture: Pixels, settings: ForegroundSettings) -> float:
    """1 for two patches with the same pattern, in whatever light, and 0 for unrelated ones."""
    old = _logarithm(background, settings).reshape(-1, 3)
    new = _logarithm(picture, settings).reshape(-1, 3)
    old -= old.mean(0)
    new -= new.mean(0)
    return float(2 * np.vdot(old, new) / (np.vdot(old, old) + np.vdot(new, new) + 1e-6))


def fine_detail(picture: Pixels, settings: ForegroundSettings) -> Pixels:
    """The grain and the edges of a picture, whatever the light.

    A strong edge counts no more than clear grain.
    """
    light = _logarithm(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), settings)
    return np.clip(light - cv2.blur(light, (3, 3)), -settings.clear_grain, settings.clear_grain)


def _contours(background: Pixels, picture: Pixels, settings: ForegroundSettings) -> _Contours:
    old = _logarithm(cv2.blur(background, (3, 3)), settings)
    new = _logarithm(cv2.blur(picture, (3, 3)), settings)
    old_steps = strongest(steps(old))
    new_steps = strongest(steps(new))
    differing = strongest(steps(new - old))
    is_edge = differing > settings.contour + settings.contour_by_edge * old_steps
    return _Contours(
        present=as_mask(is_edge & (new_steps > differing / 2)),
        former=as_mask(is_edge & (old_steps > differing / 2)),
        strong=as_mask(is_edge & (new_steps > settings.strong_contour)),
    )


def _by_grain(
    background: Pixels,
    picture: Pixels,
    coloured: Pixels,
    shaded: Pixels,
    contour: Pixels,
    settings: ForegroundSettings,
) -> Pixels:
    """The foreground, corrected by the table's grain, which shows in a shadow but not through a hand.

    So brown skin over wood is added, and the bluish shadow of a warm lamp is taken away.
    """
    window = (settings.grain_window, settings.grain_window)
    old = fine_detail(background, settings)
    new = fine_detail(picture, settings)
    old_power = cv2.blur(old * old, window)
    new_power = cv2.blur(new * new, window)
    shared = cv2.blur(old * new, window)

    sample = np.s_[:: settings.light_sample, :: settings.light_sample]
    noise = _median((old_power + new_power - 2 * shared)[sample].ravel()) / 2
    has_grain = old_power > np.maximum(settings.faint_grain**2, settings.grain_over_noise * noise)
    shows_grain = as_mask(has_grain & (2 * shared > settings.grain_shows * (old_power + new_power)))
    hides_grain = as_mask(has_grain & (shared < settings.grain_hidden * old_power))

    # On a table with no grain, the many edges of fingers must do. A shadow's border is only one.
    has_fingers = as_mask(cv2.blur(contour.astype(np.float32), window) > settings.many_edges)
    covering = (hides_grain & (shaded | contour)) | without(has_fingers & shaded, shows_grain)
    things = without(coloured, without(shows_grain, contour))
    # Over a bold pattern a hand differs plainly only here and there, between the edges that it hides.
    covering |= hides_grain & masks.closed(things, settings.grain_window)
    return things | (covering & masks.large_parts(masks.opened(things | covering, 3), settings.least_hand))


def _ghosts(foreground: Pixels, contours: _Contours, changed: Pixels, settings: ForegroundSettings) -> Pixels:
    """The regions of the foreground that have no contour of their own, but for things that lie in them.

    Along the border of a change of light there is hardly any edge. Along that of something that has left,
    the edge is the background's. A patterned cloth has edges all over, which an arm hides and a ghost bares,
    so only what a border has more of than the region's inside counts.
    """
    solid = cv2.morphologyEx(foreground, cv2.MORPH_OPEN, NEIGHBOURS)
    count, regions = masks.parts(solid)
    border = without(solid, cv2.erode(solid, NEIGHBOURS)) > 0
    inside = cv2.erode(solid, NEIGHBOURS, iterations=settings.inside) > 0

    def share(edges: Pixels, where: Pixels) -> Pixels:
        """For each region."""
        pixels = np.bincount(regions[where], minlength=count)
        return np.bincount(regions[where], edges[where], minlength=count) / np.maximum(pixels, 1)

    def outline(edges: Pixels) -> Pixels:
        near = masks.widened(edges, 1)
        return np.asarray(share(near, border) - share(near, inside))

    present = contours.present | changed
    is_light = share(masks.widened(present, settings.contour_slack), border) < settings.contour_share
    is_still = share(changed, border | inside) < settings.contour_lost
    has_left = is_still & (outline(contours.former) - outline(contours.present) > settings.contour_lost)
    is_ghost = as_mask(is_light | has_left)
    is_ghost[0] = 0  # the rest of the picture
    if not is_ghost.any():
        return np.zeros_like(foreground)
    things = masks.widened(contours.strong, settings.contour_slack) | changed
    return without(masks.widened(is_ghost.take(regions), settings.contour_slack), things)


def _beyond_neighbours(old: Pixels, new: Pixels) -> Pixels:
    """By how much each pixel lies outside the range of its old neighbours, which forgives a small shift."""
    above = cv2.subtract(new, cv2.dilate(old, NEIGHBOURS))
    below = cv2.subtract(cv2.erode(old, NEIGHBOURS), new)
    return strongest(cv2.max(above, below))


def _logarithm(picture: Pixels, settings: ForegroundSettings) -> Pixels:
    return cv2.log(picture.astype(np.float32) + settings.noise_floor)


def _summed(colours: Pixels) -> Pixels:
    return cv2.transform(colours, _SUM_OF_CHANNELS)


def _median(values: Pixels) -> Pixels:
    """Along the first axis. It is always one of the values, and quicker than NumPy's."""
    return np.asarray(np.sort(values, 0)[len(values) // 2])
