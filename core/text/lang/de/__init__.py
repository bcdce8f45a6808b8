"""German, as spaCy's pipelines parse it: TIGER relations and STTS tags."""

from __future__ import annotations

from ..language import Language, Spelling, Words, listed
from ..parser import UNIVERSAL, Parser, relation_table
from ..repairs import mark_times
from .repairs import head_clauses_by_their_main_verb, mark_reported_clauses

_PARSER = Parser(
    relations=relation_table(
        subject="sb ep ph",
        object="oa oa2 da og nk",
        complement="oc pd op sbp cvc cc ams re ag pg",
        negation="ng",
        marker="cp pm ac cm",
        particle="svp avc adc uc",
        determiner="nk/DET",
        number="nk/NUM nmc",
        compound="pnc",
        adjective="nk/ADJ",
        adverb="mo/ADV mo/ADJ mo/PART",
        phrase="mo mnr",
        adverbial="mo/VERB mo/AUX",
        relative="rc",
        apposition="app",
        conjunct="cj",
        conjunction="cd ju",
        comment="par",
        interjection="dm vo",
        punctuation="punct",
    ),
    entities=UNIVERSAL.entities,
    finite_tags=frozenset({"VVFIN", "VAFIN", "VMFIN"}),
)

GERMAN = Language(
    name="German",
    pipeline="de_core_news_sm",
    parser=_PARSER,
    repairs=(head_clauses_by_their_main_verb, mark_reported_clauses, mark_times),
    verb_second=True,
    # German says the same in fewer words, and the starter cuts little from a short sentence.
    brevity=0.15,
    spelling=Spelling(
        abbreviations=listed("""
            usw etc Mio Mill Mrd Tsd Std Min Sek Jh Jhd Str Co Chr ff Abt Hrsg Aufl Jan Feb Febr Apr
            Aug Sep Sept Okt Nov Dez
        """),
        leading_abbreviations=listed("""
            bzw ca vgl ggf evtl inkl exkl zzgl bzgl bspw sog insb mind max rd gem lt geb gest ehem
            stellv allg z z.B d.h u.a v.a Dr Prof Dipl Ing Hr Fr St med
        """),
        number_abbreviations=listed("Nr Abs Art Abb Tab Kap Bd Tel Az Ziff Anm"),
        capitalised_nouns=True,
    ),
    negations=Words("nicht nie niemals kein* nichts niemand* nirgend* ohne weder kaum selten"),
    conditions=Words("""
        wenn falls sofern soweit solange sobald ob bis vorausgesetzt vorbehaltlich unter_vorbehalt
        unter_der_bedingung unter_der_voraussetzung im_fall im_falle für_den_fall abhängig je_nach
        je_nachdem andernfalls ansonsten sonst angenommen
    """),
    inverted_conditions=Words("sollte sollten hätte hätten wäre wären"),
    exceptions=Words("außer ausser ausgenommen ausnahme abgesehen es_sei_denn bis_auf exklusive"),
    denials=Words("""
        falsch* fälschlich* unwahr* irrtümlich* gerücht* scherz aprilscherz satire* satirisch*
        parodie lüge* erfunden* gefälscht* fiktiv* dementi* bestreit* bestritt* leugne* widerleg*
        unbestätigt* haltlos* zweifel* bezweifel* legende mythos entgegen im_film im_roman im_traum
    """),
    truth_words=Words("wahr stimm* bestätig* beweis* beleg* zutreffen*"),
    hedges=Words("""
        angeblich* mutmaßlich* vermutlich* vermeintlich* offenbar anscheinend scheinbar*
        wahrscheinlich* voraussichtlich* möglich* womöglich vielleicht eventuell* wohl sogenannt*
        selbsternannt* potenziell* schätzungsweise
    """),
    limiting=Words("""
        ehemalig* früher* einstig* damalig* ex-* künftig* zukünftig* designiert* stellvertretend*
        amtierend* geplant* versucht* gescheitert* vereitelt* abgesagt* erwartet* vorläufig*
        vorübergehend* vorerst zunächst teilweise fast beinahe nahezu knapp etwa rund ungefähr
        mindestens höchstens nur lediglich erst einige* manche* viele* wenige* mehr meist* erste*
        zweite* dritte* letzte* nächste* andere* zu so noch statt anstatt anstelle pro je jährlich
        monatlich täglich durchschnittlich* vergeblich manchmal oft
    """),
    universals=Words("""
        alle* jede* sämtliche* nur einzige* erste* zweite* dritte* letzte* immer *ste *sten
    """),
    negative_verbs=Words("""
        verbieten verboten verhindern verweigern weigern ablehnen lehnen stoppen untersagen
        scheitern vermeiden streichen absagen beenden fehlen
    """),
    contrasts=Words("aber jedoch doch sondern obwohl allerdings"),
    concessions=Words("trotz obwohl obgleich ungeachtet"),
    causes=Words("weil wegen aufgrund infolge"),
    modals=Words("""
        können dürfen müssen sollen könnte* würde* dürfte* müsste* wäre* hätte* muss musste* soll
        kann darf
    """),
    future=Words("wird werden"),
    attributions=Words("laut zufolge nach_angaben nach_ansicht nach_meinung nach_aussage gemäß"),
    neutral_verbs=Words("""
        sagen mitteilen teilte teilten berichten bestätigen erklären melden ankündigen kündigte
    """),
    authorities=Words("""
        *polizei *behörde *behörden *ministerium *amt *amts *amtes stadt regierung sprecher*
        *gericht *gerichts feuerwehr *unternehmen *unternehmens *konzern *konzerns *verband
        *verbands mitteilung studie statistik
    """),
    articles=Words("der die das des dem den ein eine einer eines einem einen"),
    indefinite_articles=Words("ein eine einer eines einem einen"),
    alternatives=Words("oder entweder"),
    dates=Words("""
        montag montagm* montaga* montagn* dienstag dienstagm* dienstaga* dienstagn* mittwoch
        mittwochm* mittwocha* mittwochn* donnerstag donnerstagm* donnerstaga* donnerstagn* freitag
        freitagm* freitaga* freitagn* samstag samstagm* samstaga* samstagn* sonntag sonntagm*
        sonntaga* sonntagn* januar februar märz april mai juni juli august september oktober
        november dezember heute gestern morgen abend nachmittag vormittag wochenende
    """),
    times=Words("""
        montag* dienstag* mittwoch* donnerstag* freitag* samstag* sonntag* januar februar märz april
        mai juni juli august september oktober november dezember heute gestern morgen abend nacht
        nachmittag vormittag woche wochenende monat jahr uhr
    """),
    circumstances=Words("nachdem während weil wegen trotz aufgrund infolge dank"),
    place_prepositions=Words("in im bei nahe"),
    joining_words=Words("zwischen"),
    percents=Words("% prozent"),
    completing_prepositions=Words("von vom zu zum zur gegen zwischen als um auf"),
    noun_prepositions=Words("für über mit unter"),
    conditional_prepositions=Words("bei"),
    group_prepositions=Words("für bei unter"),
    claiming_verbs=Words("""
        behaupte* glaub* vermute* meint meinen meinte befürchte* beteuer* warnt warnen warnte*
    """),
    resultative_verbs=Words("""
        lassen ließ ließen machen erklären halten nennen stellen setzen bringen nehmen sprechen
        legen ziehen
    """),
    light_verbs=Words("kommen treten gehen stehen liegen geraten bleiben gelten"),
    recurring_times=Words("""
        nachts werktags montags dienstags mittwochs donnerstags freitags samstags sonntags
    """),
    partisans=Words("rebell* opposition* aktivist* kritiker* miliz*"),
)  # fmt: skip
