"""Reads from a roster's row whether someone has left. Leaving erases a face, so what is unclear is never guessed."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache

from kiosk.desk.people.rosters.entries import Standing
from kiosk.exchange.rosters.dates import possible_dates, shown_order
from kiosk.exchange.rosters.files import NOTHING, RosterFile
from kiosk.exchange.rosters.headings import LEAVING_FIELDS, plain

EMPTY = "(empty)"
# Each pattern must match a whole cell, after `plain`.
_YES = re.compile("yes|y|true|1|x|si|oui|vrai|ja|j|wahr|verdadero|是|[✓✔√]")
_NO = re.compile("no|n|false|0|non|faux|nein|falsch|falso|否")
_HOW = "(?:(?:in)?voluntar(?:y|ily)|(?:for|with|without)cause)?"
_LEFT = re.compile(
    f"{_HOW}(?:terminated|termed|resigned|separated|dismissed|discharged){_HOW}|inactive|notactive|left|leaver|quit"
    "|left(?:the)?company|(?:former|ex)(?:employee)?|nolongeremployed|fired|retired|deceased|redundant|exited|departed"
    "|offboarded|contractended|suspended|disabled|deactivated|deprovisioned|archived|deleted"
    "|inactiv[oa]|baja(?:definitiva|voluntaria)?|(?:despedid|cesad|jubilad|desvinculad|suspendid|deshabilitad"
    "|desactivad|fallecid|retirad)[oa]|inactif|(?:sorti|parti|licencie|retraite|decede|desactive|suspendu)e?"
    "|demissionnaire|ancien(?:salarie|employe)|inaktiv|ausgeschieden|ausgetreten|entlassen|ehemalig|verstorben"
    "|deaktiviert|gesperrt|(?:im)?ruhestand|已?(?:离职|離職|辞职|辞退|解聘|退休|停用|禁用)"
)
_ACTIVE = re.compile(
    "a|active|current|employed|enabled|hired|rehired?|working|(?:on)?(?:probation|notice)(?:period)?|probationary"
    "|(?:on)?(?:paid|unpaid|sick|medical|parental|maternity|paternity)?leave(?:ofabsence)?|loa|furlough(?:ed)?"
    "|sabbatical|onboarding|futurestart|provisioned|staged|recovery|lockedout|passwordexpired"
    "|activ[oa]|alta|vigente|habilitad[oa]|(?:en)?excedencia|(?:de)?vacaciones"
    "|baja(?:por)?(?:medica|temporal|maternidad|paternidad|enfermedad)"
    "|actif|presente?|enposte|enactivite|(?:en)?conge(?:parental|maternite|maladie)?"
    "|aktiv|beschaftigt|(?:in)?(?:elternzeit|mutterschutz|probezeit)|beurlaubt|ruhend"
    "|在职|在職|在岗|正式|试用期?|实习|休假|产假|待离职|正常|已?启用"
)
# Kinds of contract, which some systems keep under “Status”. A leaver's row may still show one, so they do not mean
# active.
_CONTRACT = re.compile(
    "(?:regular)?(?:full|part)time|regular|permanent|temporary|contract(?:or)?|casual|seasonal|intern|fij[oa]|temporal"
    "|indefinido|cdi|cdd|(?:non)?cadre|employee?|ouvrier|stagiaire|vollzeit|teilzeit|minijob|(?:un)?befristet|全职|兼职"
)
_REAL_YEARS = range(1971, 2099)  # systems write years such as 1900 and 9999 for “no date”


@lru_cache(4096)
def says_left(text: str) -> bool:
    return len(text) < 40 and bool(_LEFT.fullmatch(plain(text)))


def word_key(text: str) -> str:
    """The form under which the user's answer about a status word is kept. A symbol such as ✗ stands for itself."""
    return plain(text[:40]) or text[:40]


def is_status_word(text: str) -> bool:
    return says_left(text) or (len(text) > 1 and bool(_ACTIVE.fullmatch(plain(text))))


def is_yes_or_no(texts: set[str]) -> bool:
    """Whether a column holds nothing else. One of nothing but 1s could as well hold an ID."""
    words = {word_key(text) for text in texts if text}
    return words != {"1"} and all(_YES.fullmatch(word) or _NO.fullmatch(word) for word in words)


def _only_ticks(texts: set[str]) -> bool:
    return any(texts) and all(_YES.fullmatch(word_key(text)) for text in texts if text)


class LeaverColumns:
    """The columns of one file that tell who has left. `words` holds the user's answers: active or left."""

    def __init__(self, file: RosterFile, fields: Sequence[str], words: Mapping[str, str], today: date) -> None:
        self._headings, self._words, self._today = file.headings, words, today
        self._fields = {column: field for column, field in enumerate(fields) if field in LEAVING_FIELDS}
        values = {column: set(file.values(column)) for column in self._fields}
        self._orders = {c: shown_order(values[c]) for c, field in self._fields.items() if field == "last_day"}
        # Among codes such as 1, 2 and 3, the 1 and the 0 need not mean yes and no.
        self._coded = {c for c in values if any(text.isdecimal() and text not in ("0", "1") for text in values[c])}
        # Where a column only ticks those who are active, an empty cell may be the mark of a leaver.
        self._ticked = {c for c, field in self._fields.items() if field == "status" and _only_ticks(values[c])}
        self._known: dict[tuple[str, ...], Standing] = {}
        self.questioned: dict[str, str] = {}  # each word that only the user can explain, by its plain form

    def standing(self, cells: Sequence[str]) -> Standing:
        texts = tuple(cells[column] for column in self._fields)
        if texts not in self._known:
            self._known[texts] = self._weigh(cells)
        return self._known[texts]

    def _weigh(self, cells: Sequence[str]) -> Standing:
        said: dict[str, str] = {}
        for column, field in self._fields.items():
            text = cells[column] or EMPTY * (column in self._ticked)
            if not NOTHING.fullmatch(text):
                verdict = self._day(column, text) if field == "last_day" else self._word(column, text)
                said.setdefault(verdict, f"“{text[:40]}” under “{self._headings[column]}”")
        if word := said.get("unknown"):
            return Standing("unclear", f"{word} is not known; say whether it means active or left.")
        if day := said.get("unreadable"):
            return Standing("unclear", f"{day} is not a clear date; write it as YYYY-MM-DD.")
        if "left" in said and (against := said.get("active") or said.get("later")):
            return Standing("unclear", f"{said['left']} disagrees with {against}; mend the row, or ignore one column.")
        dated = [column for column, field in self._fields.items() if field != "status"]
        days = {day for column in dated for day in self._dates(column, cells[column]) if day.year in _REAL_YEARS}
        if "left" in said:
            return Standing("left", last_day=max(days, default=None))
        days = days if "later" in said else set()
        note = f"{said['later']} may mean another day; write it as YYYY-MM-DD." if len(days) > 1 else ""
        stays = Standing("unstated", note, max(days, default=None), not days and "last_day" in self._fields.values())
        return stays._replace(verdict="active") if "active" in said or "not marked" in said else stays

    def _word(self, column: int, text: str) -> str:
        word, inverted = word_key(text), self._fields[column] == "inactive"
        is_flag = column not in self._coded and (inverted or word not in self._words)
        if is_flag and _YES.fullmatch(word):
            return "left" if inverted else "active"
        if is_flag and _NO.fullmatch(word):
            return "not marked" if inverted else "left"  # “Suspended: no” does not deny “Status: terminated”
        if word not in self._words:
            if says_left(text):
                return "left"
            if _ACTIVE.fullmatch(word):
                return "active"
            if _CONTRACT.fullmatch(word):
                return "silent"
            if inverted and not text.isdecimal() and possible_dates(text):  # a column headed “Left” may hold the day
                return self._day(column, text)
        self.questioned.setdefault(word, text[:40])
        return self._words.get(word, "unknown")

    def _day(self, column: int, text: str) -> str:
        if re.fullmatch(r"[0\W]+", text):
            return "silent"
        # Someone still has to clock out on their last day, so they leave on the day after.
        verdicts = {
            "silent" if day.year not in _REAL_YEARS else "left" if day < self._today else "later"
            for day in self._dates(column, text)
        }
        return verdicts.pop() if len(verdicts) == 1 else "unreadable"

    def _dates(self, column: int, text: str) -> list[date]:
        """Each day that the text can mean in its column. A bare number is a date only in a column of last days."""
        dates, order = possible_dates(text), self._orders.get(column) or ""
        if text.isdecimal() and column not in self._orders:
            return []
        return [dates[order]] if order in dates else list(dates.values())
