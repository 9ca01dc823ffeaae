## Work in hand

answer_progress = Progress: { $name }
answer_rough = First estimate. It may change.
# Only on paper, in place of an answer that is rough or out of date.
answer_unprinted = This part was not ready when the page was printed.
answer_cancel = Cancel
answer_cancelled = Cancelled.
answer_left_rough = Cancelled, so this is only a first estimate.
answer_retry = Compute again
answer_stop = Stop

## A scenario or a plan

answer_no_change = No change
answer_try = Try it
# Only a screen reader has it, after "Try it".
answer_try_which = : { $changes }
