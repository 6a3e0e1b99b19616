"""Shows what a roster file would change, and imports it if the admin agrees."""

from collections import Counter

from kiosk.exchange.rosters import Line, import_roster, plan_roster
from kiosk.language import tr
from kiosk.ui.dialogs import Dialog, pick_files
from kiosk.ui.page import Page
from kiosk.ui.table import Row, Table
from kiosk.ui.widgets import button, label, row


def pick_roster(page: Page) -> None:
    kinds = f"{tr('Rosters')} (*.csv *.tsv *.txt *.xlsx *.xls *.ods)"
    pick_files(
        page,
        tr("Import roster"),
        kinds,
        lambda paths: page.run(lambda: plan_roster(page.site, paths[0]), lambda plan: _preview(page, plan)),
    )


def _summary(lines: list[Line]) -> str:
    counts = Counter[str](line.action for line in lines)
    return tr(
        "{add} new, {update} updated, {unchanged} unchanged, {refused} refused.", **{a: counts[a] for a in _actions()}
    )


def _actions() -> dict[str, str]:
    return {"refused": tr("Refused"), "update": tr("Update"), "add": tr("New"), "unchanged": tr("Unchanged")}


def _preview(page: Page, plan: list[Line]) -> None:
    def imported(lines: list[Line]) -> None:
        page.banner.say(_summary(lines), "warn" if any(line.action == "refused" for line in lines) else "good")
        page.refresh()

    dialog, actions = Dialog(page, tr("Import roster")), _actions()
    table = Table(
        tr("Preview"), [tr("Row"), tr("ID"), tr("Name"), tr("Change"), tr("Note")], tr("The file lists nobody."), wide=4
    )
    ordered = sorted(plan, key=lambda line: not line.why)  # what needs a look comes first
    table.load(
        lambda limit, offset: [
            Row(
                str(line.row),
                line,
                (str(line.row), line.id, line.name, actions[line.action], line.why),
                "bad" if line.why else "",
            )
            for line in ordered[offset : offset + limit]
        ]
    )
    table.chosen.connect(lambda: dialog.banner.say(table.selected.why if table.selected else "", "warn"))
    confirm = button(tr("Import"), lambda: dialog.submit(lambda: import_roster(page.site, plan), imported), "primary")
    note = label(f"{_summary(plan)} {tr('Nobody is removed for being absent from the file.')}")
    dialog.present(
        note, table, dialog.banner, row(None, button(tr("Cancel"), dialog.reject), confirm), width=900, height=540
    )
