"""English: its parts put together, and the shorter word lists of the guards."""

from __future__ import annotations

from ..language import Language, Words
from . import qualifiers, reports
from .parser import PARSER
from .spelling import SPELLING
from .style import PERSONAL_PRONOUNS, PROSE, STYLE

ENGLISH = Language(
    name="English",
    pipeline="en_core_web_sm",
    parser=PARSER,
    spelling=SPELLING,
    style=STYLE,
    prose=PROSE,
    negations=qualifiers.NEGATIONS,
    conditions=qualifiers.CONDITIONS,
    inverted_conditions=Words("should had were"),
    exceptions=qualifiers.EXCEPTIONS,
    denials=qualifiers.DENIALS,
    truth_words=qualifiers.TRUTH_WORDS,
    hedges=qualifiers.HEDGES,
    limiting=qualifiers.LIMITING,
    mildly_limiting=qualifiers.MILDLY_LIMITING,
    universals=qualifiers.UNIVERSALS,
    negative_verbs=qualifiers.NEGATIVE_VERBS,
    contrasts=Words("but though although however yet albeit whereas"),
    modals=Words("can could may might must should would ought *'d"),
    future=Words("will shall *'ll"),
    attributions=Words("""
        according_to citing in_the_words_of in_the_view_of in_the_opinion_of in_the_eyes_of
    """),
    neutral_verbs=reports.NEUTRAL_VERBS,
    disclosing_verbs=Words("announce confirm reveal admit acknowledge disclose"),
    claiming_verbs=reports.CLAIMING_VERBS,
    politicians=reports.POLITICIANS,
    partisans=reports.PARTISANS,
    authorities=reports.AUTHORITIES,
    documents=Words("report website site account source"),
    clause_verbs=reports.CLAUSE_VERBS,
    impersonal_verbs=Words("take seem appear become remain cost help mean make matter happen get"),
    planning_verbs=Words("plans intends"),
    own_deeds={"it": Words("is has"), **dict.fromkeys(("he", "she", "they"), Words("is are"))},
    speakers={
        "it": ("organisation", "place"), "they": ("organisation",),
        "he": ("person",), "she": ("person",),
    },
    personal_pronouns=Words(" ".join(PERSONAL_PRONOUNS)),
    relative_words=Words("who whom whose which what when where why how"),
    articles=Words("a an the"),
    indefinite_articles=Words("a an"),
    article_before_vowel={"a": False, "an": True},
    plain_auxiliaries=Words("am is are was were be been being has have having do does did"),
    plain_markers=Words("that"),
    alternatives=Words("or nor either"),
    intervals=Words("after before later earlier ago from away"),
    ranges={"from": Words("to through until till"), "same": Words("as")},
    comparing_words=Words("than"),
    linking_words=Words("""
        accordance compliance conjunction relation contrast keeping partnership collaboration
        cooperation preparation comparison addition proportion regard worth similar
    """),
    multiples=Words("twice thrice half double triple times"),
    degrees=Words("so such"),
    times=Words("today yesterday tomorrow tonight"),
    circumstances=Words("""
        after before during while when following despite amid amidst because due since although
        though ahead
    """),
    place_prepositions=Words("in at near outside across throughout"),
    joining_words=Words("""
        between among mix mixture combine combination merge merger compare comparison link connect
        confuse separate unite split share total both
    """),
    percents=Words("% percent"),
    completing_prepositions=Words("of into onto than against between about toward towards per"),
    noun_prepositions=Words("for on over with among per to as"),
    verb_prepositions={
        "with": Words("""
            charge provide replace compare share link combine connect associate equip fill reach
            sign have leave help discuss threaten hit make confuse mix swap
        """),
        "for": Words("""
            blame thank ask pay buy sell use sue take criticize criticise praise set mistake swap
            exchange trade approve recommend fall
        """),
        "on": Words("put place impose spend base blame keep set focus have take"),
        "in": Words("put place invest keep involve leave include have take close"),
        "at": Words("put aim keep set value leave"),
        "from": Words("""
            prevent stop ban bar keep block protect save remove separate withdraw get take
        """),
        "to": Words("""
            give hand lend owe pay sell send bring take put turn lead leave link tie attribute
            compare prefer devote dedicate subject expose lose limit restrict add draw say return
            transfer trade move pass set come rise fall grow agree sink close open beat admit refer
            liken help
        """),
        "as": Words("""
            see view regard describe name appoint treat use identify list portray cite announce
            replace succeed join elect choose select hire confirm recognise recognize dismiss
            characterise characterize label brand rate rank class classify define disguise present
            depict count accept establish retire resign quit step
        """),
        "under": Words("put place keep bring"),
        "by": Words("cut raise increase reduce lower miss beat"),
    },
    resultative_verbs=Words("""
        leave make keep find declare call name consider deem render turn drive send put set hold get
        rule pronounce brand label presume want take
    """),
    light_verbs=Words("""
        miss spend need await mark celebrate plead be come happen occur begin start arise follow
        look seem feel sound appear act last live lie stay remain stand sit go get base locate
        situate schedule set date end invest believe specialise specialize result bear hold surround
        accompany precede cause own head make know suppose mean expect use see leave take put give
        link relate attribute aim concern involve face tie subject expose intend design bind reduce
        drive lead regard view describe treat replace overcome strike
    """),
    light_nouns=Words("""
        thing way time one kind sort type part place lot bit number amount level side point job deal
        experience step move role reason fact people those something anything everything nothing
        someone anyone everyone all day week month year quality price
    """),
    having_verbs=Words("have get make"),
    conditional_openers=Words("when where once while after"),
    conditional_prepositions=Words("with at under given upon"),
    recurring_times=Words("""
        night weekend weekday winter summer daytime mondays tuesdays wednesdays thursdays fridays
        saturdays sundays mornings evenings holidays
    """),
    group_prepositions=Words("in among for to"),
    complete_verbs=Words("""
        die resign retire arrive return collapse crash explode erupt win lose rise fall increase
        decrease surge soar plunge decline grow improve recover continue resume reopen open close
        protest testify apologise apologize escape flee survive drown sink marry split reunite
        perform speak meet gather rally launch expand agree respond compete
    """),
    agent_prepositions=Words("by"),
    concessions=Words("despite although though amid amidst"),
    accompanying=Words("as"),
    causes=Words("because due following"),
    populations=Words("""
        mouse mice rat animal monkey bird dog human people man men woman women child children adult
        infant teenager boy girl patient smoker volunteer voter saver borrower member worker student
        pensioner trial test experiment
    """),
)  # fmt: skip
