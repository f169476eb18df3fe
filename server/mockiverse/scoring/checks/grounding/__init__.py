"""Checks that a run's own calls support its answer.

Each value must be in a result that the run got before it answered, by any route, or be worked out
from such results: a count, sum, mean, spread or position over returned rows, after the question's
own filters; a sum, difference, ratio or percentage of two returned numbers; or the winner of a
comparison whose sides were both fetched. A withheld fact must come from a passage about the right
thing.

These support nothing: an error, a tool's description, a value that the agent itself put into the
call or into a filter behind it, `Calculator` on numbers that no call returned, the first rows of a
whole table, and a call that is plainly about something else.
"""
