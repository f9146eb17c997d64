"""The looks of a feed's items that take two of its style sheet's classes."""

WORKING = "note working"  # not shown
BAD_NOTE = "note bad"  # not shown
READING = "note reading"  # not shown
REASON = "note rated"  # not shown
QUIET_DETAIL = "within quiet"  # not shown
GOOD_DETAIL = "within good"  # not shown
BAD_DETAIL = "within bad"  # not shown
BAD_PLAN = "plan bad"  # not shown
RATED_WRONG = "rated wrong"  # not shown
