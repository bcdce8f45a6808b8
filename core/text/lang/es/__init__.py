"""Spanish, as spaCy's pipelines parse it."""

from __future__ import annotations

from ..language import Language, Spelling, Words, listed
from ..repairs import UNIVERSAL_REPAIRS

_WEEKDAYS = Words("lunes martes miércoles jueves viernes sábado domingo")

SPANISH = Language(
    name="Spanish",
    pipeline="es_core_news_md",
    repairs=UNIVERSAL_REPAIRS,
    spelling=Spelling(
        abbreviations=listed("""
            etc aprox máx mín hab dpto depto ed Cía Ud Uds Vd Vds UU ene feb abr jun jul ago sept
            oct nov dic
        """),
        leading_abbreviations=listed("""
            Sr Sra Srta Sres Dr Dra Dña Lic Ing Prof Profa Gral Excmo Excma Mons Sto Sta Av Avda EE
            ej vs cf
        """),
        number_abbreviations=listed("núm nro No pág págs p pp art fig cap vol tel"),
    ),
    negations=Words("no nunca jamás ningún ninguna ninguno ni nada nadie sin tampoco apenas"),
    conditions=Words("""
        si a_menos a_no_ser siempre_que siempre_y_cuando con_tal en_caso a_condición
        con_la_condición hasta mientras_no sujeto_a sujeta_a pendiente pendientes a_la_espera
        a_falta dependiendo en_función suponiendo a_cambio en_teoría en_principio de_no de_haber
        de_ser de_confirmarse
    """),
    exceptions=Words("excepto salvo excepción exceptuando excluyendo aparte_de menos fuera_de"),
    denials=Words("""
        falso* falsa* rumor* bulo* broma* sátira* satíric* parodia* mentira* engaño* desmentir
        desmentid* desmint* negar negó niega* refutar infundad* errónea* erróneo* ficticio*
        ficticia* imaginari* leyenda mito duda* por_error en_la_película en_la_novela en_un_sueño
    """),
    truth_words=Words("cierto cierta verdad confirm* verific* prueba*"),
    hedges=Words("""
        presunt* supuest* autoproclamad* aparentemente al_parecer probable* posible* quizá quizás
        tal_vez potencial* eventual* previsiblemente
    """),
    limiting=Words("""
        antiguo* antigua* ex ex-* entonces futuro* futura* interin* electo electa adjunt* previst*
        cancelad* fallid* frustrad* provisional* temporal* parcial* en_parte casi aproximadamente
        cerca_de al_menos solo sólo solamente únicamente algun* algún vari* poco* poca* mucho*
        mucha* más demasiado primer* segund* tercer* últim* próxim* otro* otra* mismo* misma*
        en_lugar en_vez al_año al_mes al_día de_media en_vano a_veces a_punto los_lunes
        los_martes los_miércoles los_jueves los_viernes los_sábados los_domingos
    """),
    universals=Words("""
        todo todos toda todas cada únic* primer* últim* más mayor mejor peor siempre
    """),
    negative_verbs=Words("""
        prohibir impedir rechazar negar evitar cancelar suspender dejar fracasar descartar excluir
        vetar
    """),
    contrasts=Words("pero aunque sino"),
    concessions=Words("pese aunque"),
    causes=Words("porque debido gracias"),
    modals=Words("poder deber *ría *rían"),
    future=Words("*rá *rán"),
    attributions=Words("según de_acuerdo_con a_juicio_de en_opinión_de"),
    neutral_verbs=Words("decir anunciar informar confirmar indicar señalar explicar añadir"),
    authorities=Words("""
        policía guardia ayuntamiento alcalde alcaldesa ministerio ministro ministra gobierno
        autoridad fiscalía tribunal bombero portavoz empresa compañía instituto agencia comunicado
        estudio dato
    """),
    personal_pronouns=Words("yo me mi mis nos nosotros nuestro nuestra usted"),
    relative_words=Words("quien quién qué cuándo dónde cómo"),
    articles=Words("el la los las un una"),
    indefinite_articles=Words("un una"),
    plain_markers=Words("que"),
    alternatives=Words("o u"),
    weekdays=_WEEKDAYS,
    dates=_WEEKDAYS | Words("""
        enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre hoy
        ayer anoche mañana madrugada
    """),
    times=Words("""
        lunes martes miércoles jueves viernes sábado domingo enero febrero marzo abril mayo junio
        julio agosto septiembre octubre noviembre diciembre hoy ayer mañana tarde noche madrugada
        semana mes año hora
    """),
    circumstances=Words("tras después mientras durante porque pese"),
    place_prepositions=Words("en cerca"),
    joining_words=Words("entre"),
    percents=Words("*% ciento"),
    completing_prepositions=Words("de del a al contra entre como"),
    noun_prepositions=Words("para sobre con por"),
    conditional_openers=Words("cuando"),
    conditional_prepositions=Words("con"),
    group_prepositions=Words("en entre para"),
    claiming_verbs=Words("""
        afirm* asegur* sostiene* sostuvo cree creen alega* teme temen sospecha sospechan
    """),
    resultative_verbs=Words("declarar dejar considerar poner hacer"),
    partisans=Words("rebelde* oposición opositor* activista* milicia*"),
)  # fmt: skip
