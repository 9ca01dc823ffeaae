## Work in hand

answer_progress = Progress: { $name }
answer_rough = First estimate. It may change.
answer_cancel = Cancel
answer_cancelled = Cancelled.
answer_retry = Compute again
answer_stop = Stop

## A scenario or a plan

answer_no_change = No change
answer_try = Try it
# Only a screen reader has it, after "Try it".
answer_try_which = : { $changes }
