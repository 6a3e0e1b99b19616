"""When a form at the kiosk counts as abandoned, so that the next person sees nothing of it."""

from kiosk.desk.visitors.at_kiosk.form_watch import FormView

AWAY_S = 20.0  # with the visitor out of view
GREETED_AWAY_S = 1.0  # the same, until a greeting by face is hidden
WALKED_OFF_S = 1.0  # the same, until the form of someone who was seen to walk off is covered
UNATTENDED_S = 8.0  # out of view and without a touch, until any form but a document is covered
HIDDEN_S = 5.0  # for which a hidden form waits for its visitor to look at the camera again


def hidden_for(view: FormView | None, *, greets_by_face: bool) -> float | None:
    """The seconds since the form had to be hidden, or None while it may be shown."""
    if view and view.replaced_s is None and greets_by_face and view.away_s > GREETED_AWAY_S:
        return view.away_s - GREETED_AWAY_S
    return view.replaced_s if view else None


def is_left_alone(view: FormView | None, untouched_s: float, *, is_reading: bool) -> bool:
    """Whether to cover the form until the next touch. A face out of view may only be looking down to type or read."""
    if view is None:
        return False
    has_gone = view.walked_off and WALKED_OFF_S < view.away_s < untouched_s
    return has_gone or (not is_reading and min(view.away_s, untouched_s) > UNATTENDED_S)


def seconds_left(view: FormView | None, untouched_s: float, longest_s: float, *, greets_by_face: bool) -> float:
    """A touch starts the count again, because a visitor may bend out of view. It does not keep a hidden form."""
    if (hidden_s := hidden_for(view, greets_by_face=greets_by_face)) is not None:
        return HIDDEN_S - hidden_s
    if view is None or not view.away_s:
        return longest_s - untouched_s
    return min(longest_s - untouched_s, AWAY_S - min(view.away_s, untouched_s))
