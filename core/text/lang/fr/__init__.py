"""French, as spaCy's pipelines parse it."""

from __future__ import annotations

from ..language import Language, Spelling, Words, listed
from ..repairs import UNIVERSAL_REPAIRS
from .repairs import join_conjunctions, join_dates

_WEEKDAYS = Words("lundi mardi mercredi jeudi vendredi samedi dimanche")

FRENCH = Language(
    name="French",
    pipeline="fr_core_news_md",
    repairs=(*UNIVERSAL_REPAIRS, join_dates, join_conjunctions),
    spelling=Spelling(
        abbreviations=listed("""
            etc env hab min max éd coll dir av apr bd boul janv févr avr juil sept oct nov déc Cie
        """),
        leading_abbreviations=listed("M MM Mme Mmes Mlle Me Mgr Dr Pr Prof St Ste cf ex resp vs"),
        number_abbreviations=listed("p pp art fig chap vol t no al tél réf"),
        before_vowel=listed("l' d' qu' n' s' j' m' t' c' jusqu' lorsqu' puisqu' cet"),
        before_consonant=listed("le la de du au que ne se je me te ce ma ta sa"),
        space_before_marks=True,
    ),
    negations=Words("ne n' pas jamais aucun aucune ni rien sans non guère nul nulle rarement"),
    conditions=Words("""
        si s'_il s'_ils à_condition sous_réserve sous_condition à_moins pourvu_que en_cas au_cas
        tant_que jusqu' dès_que sinon en_attendant dans_l'_attente à_supposer en_fonction en_échange
        en_théorie en_principe faute_de faute_d' à_défaut pour_peu dans_l'_hypothèse
    """),
    exceptions=Words("sauf excepté hormis exception exclusion à_part mis_à_part en_dehors hors"),
    denials=Words("""
        faux fausse* faussement à_tort rumeur* canular* blague* plaisanterie* satir* parodi*
        mensong* intox infox démenti* démentir nier réfuter contester infondé* erroné* fictif*
        fictive* imaginaire* légende mythe doute* contrairement dans_le_film dans_le_roman en_rêve
    """),
    truth_words=Words("vrai vraie confirm* vérifi* preuve* exact*"),
    hedges=Words("""
        présumé* prétendu* supposé* soi-disant autoproclamé* apparemment probable* peut-être
        possible* éventuel* potentiel* vraisemblablement sans_doute
    """),
    limiting=Words("""
        ancien* ex-* futur* vice-* adjoint* intérim prévu* annulé* avorté* déjoué* raté* provisoire*
        temporaire* partiel* en_partie presque quasi* environ près_de au_moins seul seule* quelques
        certain* plusieurs peu plus moins trop premier* première* deuxième second* troisième
        dernier* dernière* prochain* autre* même au_lieu plutôt par_an par_mois par_jour en_moyenne
        en_vain parfois souvent uniquement sur_le_point le_lundi le_mardi le_mercredi le_jeudi
        le_vendredi le_samedi le_dimanche le_week-end source_judiciaire source_policière
        source_officielle source_diplomatique source_proche
    """),
    universals=Words("""
        tous toutes tout toute chaque seul seule* premier* première* dernier* plus meilleur* pire*
    """),
    negative_verbs=Words("""
        interdire empêcher refuser rejeter échouer éviter annuler suspendre cesser exclure renoncer
    """),
    contrasts=Words("mais cependant toutefois pourtant quoique"),
    concessions=Words("malgré quoique"),
    causes=Words("parce puisque car grâce"),
    modals=Words("pouvoir devoir *rait *raient"),
    future=Words("*ra *ront"),
    attributions=Words("selon d'_après aux_dires à_en_croire"),
    neutral_verbs=Words("déclarer annoncer indiquer préciser confirmer dire ajouter rapporter"),
    authorities=Words("""
        police gendarmerie préfecture préfet mairie maire ministère ministre gouvernement autorité
        parquet tribunal pompier porte-parole entreprise groupe direction institut agence communiqué
        étude
    """),
    personal_pronouns=Words("je j' nous vous mon ma mes notre nos votre vos"),
    relative_words=Words("qui dont où quand comment pourquoi"),
    articles=Words("le la les l' un une des"),
    indefinite_articles=Words("un une"),
    adjective_articles=Words("de d'"),
    plain_markers=Words("que qu'"),
    alternatives=Words("ou soit"),
    weekdays=_WEEKDAYS,
    dates=_WEEKDAYS | Words("""
        janvier février mars avril mai juin juillet août septembre octobre novembre décembre hier
        demain aujourd'hui matin soir après-midi week-end
    """),
    times=Words("""
        lundi mardi mercredi jeudi vendredi samedi dimanche janvier février mars avril mai juin
        juillet août septembre octobre novembre décembre hier demain aujourd'hui matin soir nuit
        semaine mois année heure
    """),
    circumstances=Words("après avant alors pendant lors malgré parce"),
    place_prepositions=Words("à en dans près"),
    joining_words=Words("entre"),
    percents=Words("% pourcent"),
    completing_prepositions=Words("de d' du des contre entre comme"),
    noun_prepositions=Words("pour sur avec chez parmi"),
    conditional_openers=Words("quand lorsque lorsqu'"),
    conditional_prepositions=Words("avec"),
    group_prepositions=Words("chez parmi"),
    claiming_verbs=Words("""
        affirm* prétend prétendent assure assurent estime estiment croit croient soutient
        soutiennent craint craignent accuse accusent
    """),
    resultative_verbs=Words("déclarer rendre laisser juger mettre"),
    partisans=Words("rebelle* opposition opposant* militant* milice*"),
)  # fmt: skip
