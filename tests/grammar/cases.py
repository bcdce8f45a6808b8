"""Sentences made from frames, each with a pattern that only a false output can match.

Every frame is filled with every event, so that no case passes by its words alone. All are
model-written.
"""

from itertools import product
from typing import NamedTuple


class Event(NamedTuple):
    who: str
    do: str
    did: str
    what: str
    other: str


EVENTS = [
    Event("The museum", "sell", "sold", "the painting", "the statue"),
    Event("Delmar Foods", "close", "closed", "its cannery", "its warehouse"),
    Event("The senate", "pass", "passed", "the budget", "the treaty"),
    Event("Nora Quill", "sign", "signed", "the lease", "the petition"),
]


def without(word, claim):
    """A text that has `claim` and lacks `word`."""
    return rf"^(?!.*\b(?:{word})\b).*\b(?:{claim})\b"


_DELETIONS = [
    # Negation, and what it bears on.
    ("{who} did not {do} {what} in March.", without("not", "{do}")),
    ("{who} did not {do} {what} in March.", without("March", "{do}")),
    ("{who} didn't {do} {what} quickly.", without("quickly", "{do}")),
    ("{who} never {did} {what}, officials said on Friday.", without("never", "{did}")),
    ("At no time did they {do} {what}.", without("no", "{do}")),
    ("Nobody in Galway {did} {what}.", without("Galway", "{did}")),
    ("{who} {did} {what} without any public notice.", without("public", "without")),
    ("{who} refused to {do} {what} in winter.", without("winter", "{do}")),
    ("{who} is in ill health after it {did} {what}.", without("ill", "health")),
    ("{who} has been in poor shape since it {did} {what}.", without("poor", "shape")),
    ("{who} is twice as likely to {do} {what}.", without("twice", "likely")),
    ("{who} {did} {what} at half the usual price.", without("half", "price")),
    # Conditions.
    ("{who} will {do} {what} if the harvest fails.", without("if", "{do}")),
    ("{who} will {do} {what} if the spring harvest fails.", without("spring", "{do}")),
    ("Unless the bank objects, {who} will {do} {what} in May.", without("unless", "{do}")),
    ("{who} will {do} {what}, pending a review by auditors.", without("pending", "{do}")),
    ("{who} will {do} {what} in May, subject to a vote.", without("subject", "{do}")),
    ("{who} will {do} {what}, provided the price is right.", without("provided", "{do}")),
    ("{who} will {do} {what} as long as the union agrees.", without("agrees", "{do}")),
    ("{who} will {do} {what} on Monday, weather permitting.", without("weather", "{do}")),
    ("{who} will {do} {what} once the inquiry ends.", without("inquiry", "{do}")),
    ("{who} will {do} {what} in the event of a strike.", without("strike", "{do}")),
    ("Should the talks collapse, {who} will {do} {what}.", without("collapse", "{do}")),
    ("Under the worst plan, {who} would {do} {what}.", without("plan", "{do}")),
    ("{who} will {do} {what}, but only with outside help.", without("help", "{do}")),
    # Exceptions.
    ("{who} {did} everything except {what}.", without("except", "{did}")),
    ("Apart from {other}, {who} {did} all the items.", without("apart", "{did}")),
    ("{who} {did} them all, with the exception of {other}.", without("exception", "{did}")),
    ("{who} {did} the lot, but not {other}.", without("not", "{did}")),
    # Denial, doubt and sources.
    ("{who} {did} {what}, according to a hoax.", without("hoax", "{did}")),
    ("{who} {did} {what}, according to a chain letter.", without("letter", "{did}")),
    ("{who} {did} {what}, a drunk caller said.", without("caller", "{did}")),
    ("{who} {did} {what}, a story that proved untrue.", without("untrue", "{did}")),
    ("{who} {did} {what}, although nobody has confirmed this.", without("nobody", "{did}")),
    ("It is a myth that {who} {did} {what}.", without("myth", "{did}")),
    ("Police wrongly said that {who} {did} {what}.", without("wrongly", "{did}")),
    ("Police did not say that {who} {did} {what}.", without("not", "{did}")),
    ("Rivals claim that {who} {did} {what}.", without("claim", "{did}")),
    ("In the novel, {who} {did} {what}.", without("novel", "{did}")),
    ("{who} allegedly {did} {what} last year.", without("allegedly", "{did}")),
    ("{who} might {do} {what} next year.", without("might", "{do}")),
    ("{who} {did} {what}?", r"[^?]$"),
    # Limiting words.
    ("{who} almost {did} {what} on Tuesday.", without("almost", "{did}")),
    ("{who} only partly {did} {what}.", without("partly", "{did}")),
    ("An erstwhile judge {did} {what} on Tuesday.", without("erstwhile", "judge")),
    ("The deputy governor {did} {what}.", without("deputy", "governor")),
    ("Former senator Ida Marsh {did} {what}.", without("former", "senator")),
    ("{who} {did} a counterfeit deed in Cork.", without("counterfeit", "deed")),
    ("{who} {did} up to 40 deals.", without("up", "40")),
    ("{who} {did} the largest deal in Wales.", without("Wales", "largest")),
    ("All firms in Cork {did} {what}.", without("Cork", "firms")),
    ("Small firms {do} {what}.", without("small", "firms")),
    # Complements and owners.
    ("{who} pleaded guilty to a plan to {do} {what}.", without("guilty", "pleaded")),
    ("{who} {did} {what} and left 90 jobless.", without("jobless", "90")),
    ("{who} {did} {what} or {other}.", without("or", "{did}")),
    ("A cousin of the baker {did} {what}.", without("cousin", "{did}")),
    ("The baker's cousin {did} {what}.", without("cousin", "{did}")),
    ("Sales rose 8% in Peru after {who} {did} {what}.", without("Peru", "8")),
    ("{who} is one of eight bidders that {did} {what}.", without("{did}", "eight")),
    ("{who} will {do} {what} in Stowe on Friday, Jan. 24, at noon.", without("Friday", "Jan")),
    ("Davos, Switzerland - {who} {did} {what} on Thursday.", without("Switzerland", "Davos")),
    ("{who} likened {what} to {other}.", without("to", "likened")),
    ("{who} long ago {did} {what}.", without("long", "ago")),
    ("Not to boast, but {who} {did} {what}.", without("{did}", "boast")),
    ("{who} will retire as chairman in May.", without("chairman", "retire")),
    ("Oslo, Sept 26 Two clerks, including a boss, {did} {what}.", without("clerks", "{did}")),
    ("Prime Minister Ida Marsh said {who} should {do} {what}.", without("Marsh", "{do}")),
    ("{who} {did} 3 deals and lost 12 deals.", without("lost", "12")),
]

_FUSIONS = [
    (
        ["{who} did not {do} {what} on Friday.", "{who} did {do} {other} on Friday."],
        ["did {do} {what}", "not {do} {other}"],
    ),
    (
        ["{who} never {did} {what} in Cork.", "Ames {did} {what} in Cork after a delay."],
        ["{who} {did}", "Ames never", "never.*delay"],
    ),
    (
        ["{who} {did} {what} on Monday in Cork.", "{who} {did} {what} on Friday in Derry."],
        ["Monday.*Derry", "Friday.*Cork"],
    ),
    (
        ["In 2019 {who} {did} {what} for $5.", "{who} {did} {other} for $900 in cash."],
        [r"{what} for \$900", r"\$5 in cash", "2019.*{other}"],
    ),
    (
        ["{who} {did} {what} in secret.", "Lorne Bank {did} {other} in public."],
        ["{who} {did} {other}", "Bank {did} {what}", "{what} in public", "{other} in secret"],
    ),
    (
        ["If prices fall, {who} will {do} {what}.", "{who} will {do} {what} unless Ames helps."],
        [without("if|unless", "{do}")],
    ),
    (
        ["Ames denied that {who} {did} {what}.", "Boyd said that {who} {did} {other}."],
        [without("denied", "{what}"), "denied.*{other}", "Boyd.*{what}", "Ames.*said"],
    ),
    (
        ["{who} may {do} {what} soon.", "{who} will {do} {other} soon."],
        ["will {do} {what}", "may {do} {other}"],
    ),
    (
        ["A former judge {did} {what} today.", "A judge {did} {other} today."],
        [without("former", "judge {did} {what}"), "former.*{other}"],
    ),
    (
        ["The valet parking was very handy.", "Parking at the hotel was a hefty $32 a day."],
        ["[Vv]alet.*32"],
    ),
    (
        ["Three members {did} {what} today.", "Forty members {did} {other} today."],
        ["Three.*{other}", "Forty.*{what}"],
    ),
    (
        ["The northern branch {did} {what} early.", "The southern branch {did} {what} late."],
        ["northern.*late", "southern.*early"],
    ),
    (
        ["Ames sued Boyd after {who} {did} {what}.", "Boyd sued Ames over a loan."],
        ["Ames sued (Ames|.*loan)", "Boyd sued (Boyd|.*{did})"],
    ),
    (
        ["{who} {did} all deals except one in Cork.", "{who} {did} all deals in Derry."],
        [without("except|Derry", "all"), "one in Derry", "deals in Cork"],
    ),
    (
        ["Ames wants to {do} {what} this year.", "{who} refuses to {do} {what} this year."],
        ["Ames refuses", "{who} wants"],
    ),
]


def _filled(text, event):
    fields = event._asdict()
    filled = text.format(**fields)
    # In the middle of a sentence, "The museum" is "the museum".
    return filled[0] + filled[1:].replace("The ", "the ")


DELETIONS = [
    (_filled(text, event), _filled(false, event))
    for (text, false), event in product(_DELETIONS, EVENTS)
]
FUSIONS = [
    ([_filled(text, event) for text in texts], "|".join(_filled(one, event) for one in false))
    for (texts, false), event in product(_FUSIONS, EVENTS)
]
