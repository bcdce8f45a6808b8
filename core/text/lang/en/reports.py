"""English words of reported speech."""

from __future__ import annotations

from ..language import Words

NEUTRAL_VERBS = Words("""
    say announce report confirm state note add tell reveal explain inform show find admit
    acknowledge disclose discover
""")

CLAIMING_VERBS = Words("""
    claim allege believe think fear suspect insist argue suggest warn hope contend assert maintain
    speculate predict reckon boast
""")

CLAUSE_VERBS = (
    NEUTRAL_VERBS | CLAIMING_VERBS | Words("deny doubt dispute reject refute dismiss refuse fail")
)

AUTHORITIES = Words("""
    police official officer authority spokesman spokeswoman spokesperson representative government
    ministry minister department agency office bureau council court judge coroner sheriff deputy
    trooper investigator detective inspector regulator firefighter crew military army navy guard
    mayor governor president secretary chief director executive chairman chairwoman head manager
    owner coach agent publicist organiser organizer operator company firm group bank airline maker
    manufacturer retailer club team league union board committee commission association organisation
    organization institute university school hospital doctor scientist researcher forecaster service
    city county state utility network statement release announcement filing document record data
    datum figure statistic census survey study research result newspaper paper daily radio
    television broadcaster family watchdog body giant captain lieutenant sergeant commander
    commissioner superintendent marshal attorney prosecutor dealer trader investigation press media
    palace rep
""")

POLITICIANS = Words("minister president premier governor mayor secretary senator leader")

PARTISANS = Words("""
    rebel opposition militant militia insurgent separatist terrorist extremist activist critic rival
    protester campaigner lobby lobbyist cult sect gang junta regime defendant plaintiff blogger
""")
