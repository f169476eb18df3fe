"""The ways in which a notice says each thing. `{hold}` stands for the words that cite a hold."""

ISSUE = (
    "Do not {do} {rows}{period}.",
    "Please do not {do} {rows}{period}. We are checking the paperwork.",
    "A query has been raised. Staff must not {do} {rows}{period}.",
    "We are reviewing some records, so nobody may {do} {rows}{period}.",
    "This is a new hold: you may not {do} {rows}{period}.",
    "Following a spot check, we must ask you not to {do} {rows}{period}.",
)
UNTIL = (". This applies up to and including {day}", ". The last day of this hold is {day}")
BEFORE = (", until the hold ends at the start of {day}", ". From {day}, the hold no longer applies")
FROM = (", with effect from {day}", ". The hold begins on {day}")
OPEN_A_LIST = (
    "We have opened a list of {things}, the {list}: {names}.",
    "From now on we keep a list of {things} called the {list}. It starts with {names}.",
)
OFF_THE_LIST = (
    "{old} comes off the {list}.",
    "Please strike {old} from the {list}.",
    "We have finished with {old}, which is no longer on the {list}.",
)
ON_THE_LIST = (
    "{new} goes on the {list}.",
    "Please add {new} to the {list}.",
    "We forgot {new} when we drew up the {list}. Treat that as added.",
)
SWAP_ON_THE_LIST = (
    "{new} takes the place of {old} on the {list}.",
    "On the {list}, {old} is replaced by {new}.",
    "{old} was put on the {list} by mistake for {new}. We have now swapped them.",
)
LIFT = (
    "{hold} is lifted.",
    "We no longer need {hold}, so it ends here.",
    "{hold} is cancelled.",
    "Our checks found nothing, and {hold} is released.",
    "There is no need to observe {hold} any more.",
)
RESTORE = (
    "{hold} is back in force, on the terms that it last had.",
    "{hold} is reinstated.",
    "We ended {hold} too soon. It applies again.",
)
CONFIRM = (
    "We have been asked whether {hold} can be lifted. It cannot.",
    "We expect to lift {hold} soon, and will tell you when we do.",
    "We have looked at {hold} again, and are making no change to it.",
)
WIDEN = (
    "{hold} now also covers {rows}{terms}.",
    "We are extending {hold} to {rows}{terms}.",
    "Besides what it covers already, {hold} now takes in {rows}{terms}.",
)
CORRECT = (
    "{hold} has a mistake: for {old}, read {new}.",
    "{hold} should name {new} in place of {old}, and is corrected accordingly.",
    "Where {hold} has {old}, we meant {new}. Please go by that.",
)
NARROW = (
    "{hold} is narrowed. Of the {things} that it covers, it now applies only to those {which}.",
    "Of the {things} under {hold}, keep it on those {which}, and release the rest.",
    "{hold} was too wide. Among the {things} that it covers, it is now confined to those {which}.",
)
DROP_THE_CONDITION = (
    "{hold} is no longer confined to {things} {which}. The rest of it stands.",
    "{hold} has been limited to {things} {which}. That condition is dropped, and the rest stands.",
)
MOVE_THE_CUT_OFF = (
    "For {hold}, the cut-off of {old} is changed to {new}.",
    "Use {new} in place of {old} as the cut-off for {hold}.",
    "The cut-off for {hold} moves to {new} from {old}.",
)
EXCEPT = (
    "As an exception, {hold} does not cover {rows}.",
    "We are making an exception to {hold} for {rows}.",
    "From now on, {rows} is an exception to {hold}.",
)
END_THE_EXCEPTION = (
    "The exception in {number} is withdrawn.",
    "We can no longer allow the exception that {number} describes.",
)
MOVE_THE_START = ("{hold} now takes effect from {day}.", "The start of {hold} is moved to {day}.")
MOVE_THE_END = (
    "The last day of {hold} is now {day}.",
    "{hold} now runs up to and including {day}.",
)
TIE = (
    "From now on, {hold} applies only on days when the hold in {number} is in force.",
    "Observe {hold} only on days when the hold in {number} is also in force.",
)
DROP_A_TOOL = ("{hold} no longer applies to {old}.", "We are taking {old} out of {hold}.")
ADD_A_TOOL = (
    "{hold} now applies to {new} as well.",
    "{hold} is extended to the use of {new}, for the same records.",
)
SWAP_THE_TOOL = (
    "{hold} names the wrong action. It is on {new}, and not on {old}.",
    "{hold} is moved from {old} to {new}, for the same records.",
)
RETRACT = (
    "Please disregard {number}, which was sent in error.",
    "{number} was a mistake. Ignore it.",
    "We take back {number}. Things stand as they did just before it.",
)
PROPOSE = (
    "We propose this notice, for {sender} to approve: \u2018{text}\u2019",
    "Draft, for approval by {sender}: \u2018{text}\u2019",
    "Would {sender} agree to issue the following? \u2018{text}\u2019",
)
APPROVE = (
    "{number} is approved.",
    "We agree to {number}, as proposed.",
    "We had doubts about {number}, but have now approved it.",
    "We see no reason to refuse {number}, so it is approved.",
)
REFUSE = (
    "{number} is turned down.",
    "We cannot agree to {number}.",
    "We would have liked to approve {number}, but the answer is no.",
    "We have read {number}, and have not decided yet.",
)
SWEEP = (
    "Our review is over. Every hold that {sender} first issued before {day} is lifted.",
    "{sender} lifts all of the holds that it first issued before {day}. Its later ones stand.",
)
