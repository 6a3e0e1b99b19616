"""An editor for each setting of some groups, built from their declarations. A change applies at once."""

from collections.abc import Callable
from datetime import date, timedelta
from zoneinfo import available_timezones

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QWidget

from kiosk.desk.settings.declarations import SETTINGS
from kiosk.desk.settings.setting import AUTO, Group, Setting
from kiosk.desk.site import Site
from kiosk.errors import KioskError
from kiosk.language import tr
from kiosk.ui.shell.engine import Engine
from kiosk.ui.shell.languages import LANGUAGES, day_name, locale_options
from kiosk.ui.shell.page import Page
from kiosk.ui.shell.tasks import in_background
from kiosk.ui.widgets.dialogs import pick_files, pick_folder, value_of
from kiosk.ui.widgets.layouts import Part, card, column, growing, holder, row, ruled, scrolling
from kiosk.ui.widgets.papers.visitors import printer_names
from kiosk.ui.widgets.parts import button, field, label
from kiosk.vision.cameras.webcams import webcams


class _Picker(QComboBox):
    def __init__(self, name: str, options: dict[str, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for value, wording in options.items():
            self.addItem(wording, value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # otherwise scrolling the page would change the settings that pass under the pointer


def zone_picker(chosen: str) -> QComboBox:
    """The other zones are added a moment later, because listing them reads some 600 files."""
    picker = _Picker(tr("Time zone"), {chosen: chosen})
    picker.setEditable(True)
    picker.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    if completer := picker.completer():
        completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
    in_background(picker, lambda: sorted(available_timezones() - {chosen}), picker.addItems, lambda _: None)
    return picker


def _fortnight_starts(today: date, chosen: str) -> dict[str, str]:
    """The last 14 days, since every fortnight began on one of them. The chosen day may be older."""
    days = {today - timedelta(back) for back in range(14)} | {date.fromisoformat(chosen or str(today))}
    return {"": tr("Automatic")} | {str(day): f"{day_name(day)} {day.year}" for day in sorted(days)}


class SettingsForm(Page):
    def __init__(
        self, site: Site, engine: Engine, groups: tuple[Group, ...], *above: Part, without: tuple[str, ...] = ()
    ) -> None:
        """`without` names the settings that a part `above` edits in its own way."""
        super().__init__(site, engine)
        self.editors: dict[str, QLineEdit | QComboBox] = {}
        self._resets: dict[str, QPushButton] = {}
        self._shown: dict[str, str] = {}
        self._helps = {
            name: label(tr(setting.help), "muted")
            for name, setting in SETTINGS.items()
            if setting.group in groups and name not in without
        }
        rows = [self._row(SETTINGS[name]) for name in self._helps]
        self._area = scrolling(column(*above, card(ruled(*rows)), None))
        self.setLayout(column(self.banner, growing(self._area), margin=4))

    def point_to(self, name: str) -> None:
        editor = self.editors[name]
        editor.setFocus()
        # A form that has just been built has no size yet.
        QTimer.singleShot(50, self, lambda: self._area.ensureWidgetVisible(editor, 0, self._area.height() // 3))

    def _row(self, setting: Setting) -> QWidget:
        name, editor = setting.name, self._editor(setting)
        editor.setFixedWidth(240)
        self.editors[name] = editor
        entry = editor if isinstance(editor, QLineEdit) else editor.lineEdit()
        if entry:
            entry.editingFinished.connect(lambda: self._apply(name, value_of(editor)))
        if isinstance(editor, QComboBox):
            editor.activated.connect(lambda: self._apply(name, value_of(editor)))
        reset = self._resets[name] = button("", lambda: self._apply(name, None), "link", "restore")
        room = reset.sizePolicy()
        room.setRetainSizeWhenHidden(True)  # so that the editors stay in one line
        reset.setSizePolicy(room)
        reset.setToolTip(tr("Back to recommended"))
        reset.setAccessibleName(f"{tr(setting.label)}: {tr('Back to recommended')}")
        text = holder(column(label(tr(setting.label), "strong"), self._helps[name], None, spacing=1))
        editing = column(row(editor, reset, spacing=2), *self._browsers(name), None, spacing=0)
        line = row(growing(text), editing, spacing=20)
        line.setContentsMargins(0, 9, 0, 9)
        return holder(line)

    def _editor(self, setting: Setting) -> QLineEdit | QComboBox:
        name = tr(setting.label)
        if setting.name == "timezone":
            return zone_picker(self.site.zone.key)
        if setting.name == "locale":
            return _Picker(name, locale_options())
        if setting.name == "fortnight_start":
            return _Picker(name, _fortnight_starts(self.site.today(), self.site.settings[setting.name]))
        if setting.name in ("model", "detector"):
            kind = "embedder" if setting.name == "model" else "detector"
            specs = [spec for spec in self.site.catalogue().values() if spec.kind == kind and spec.path.exists()]
            return _Picker(name, {spec.name: spec.title or spec.name for spec in specs})
        if setting.name == "badge_printer":
            chosen = self.site.settings[setting.name]
            return _Picker(name, {"": tr("None"), chosen: chosen or tr("None")})
        if setting.name == "camera":
            picker = _Picker(name, {AUTO: AUTO, "none": "none"})
            picker.setEditable(True)
            picker.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            self.run(webcams, lambda attached: picker.addItems(list(attached)))
            return picker
        if setting.choices:
            return _Picker(
                name,
                LANGUAGES
                if setting.name == "language"
                else {value: tr(value).capitalize() for value in setting.choices},
            )
        return field(name, secret=setting.secret == "yes")

    def _browsers(self, name: str) -> list[Part]:
        def chosen(path: object) -> None:
            self._apply(name, str(path))

        def pick(title: str) -> None:
            pick_files(self, title, "", lambda paths: chosen(paths[0]))

        pickers: dict[str, Callable[[], object]] = {}
        if name == "camera":
            pickers[tr("Choose a video…")] = lambda: pick(tr("Open a video"))
        if SETTINGS[name].picture:
            pickers[tr("Choose a picture…")] = lambda: pick(tr("Open a picture"))
        if name == "badge_printer":  # only on request, because asking the system for its printers opens a socket
            pickers[tr("Find printers")] = lambda: self.run(printer_names, self._offer_printers)
        if name in ("camera", "backup_folder"):
            pickers[tr("Choose a folder…")] = lambda: pick_folder(self, tr("Choose a folder"), chosen)
        return (
            [row(*(button(text, action, "link") for text, action in pickers.items()), None, spacing=0)]
            if pickers
            else []
        )

    def _offer_printers(self, names: list[str]) -> None:
        picker = self.editors["badge_printer"]
        assert isinstance(picker, QComboBox)
        for name in names:
            if picker.findData(name) < 0:
                picker.addItem(name, name)
        if names:
            picker.showPopup()
        self.banner.say("" if names else tr("This computer has no printer; add one in its own settings."), "warn")

    def _apply(self, name: str, typed: str | None) -> None:
        if typed == self._shown.get(name):
            return  # nothing was edited, and saving would replace a hidden password with its mask
        self._shown[name] = typed or ""

        def applied(_: object) -> None:
            self._shown.pop(name, None)
            self.banner.say("")
            self.refresh()

        self.run(lambda: self.site.settings.set(name, typed), applied)

    def fail(self, error: BaseException) -> None:
        super().fail(error)
        self.refresh()  # puts the stored values back in the editors

    def refresh(self) -> None:
        settings, faces = self.site.settings, self.engine.faces
        for name, editor in self.editors.items():
            try:
                shown = SETTINGS[name].shown(settings[name])
            except KioskError:  # the encryption key is lost, which the window's status strip already says
                shown = ""
            self._resets[name].setVisible(settings.is_changed(name) and name != "timezone")
            if shown != self._shown.get(name):
                self._shown[name] = shown
                if isinstance(editor, QLineEdit):
                    editor.setText(shown)
                    editor.setCursorPosition(0)  # a long value shows its beginning
                elif editor.isEditable():
                    editor.setEditText(shown)
                else:
                    editor.setCurrentIndex(editor.findData(shown))
        if faces is not None and "threshold" in self.editors:
            now = {
                "threshold": tr("Automatic is never under {value:.2f}.", value=faces.automatic.lowest)
                if faces.automatic.moves
                else tr(
                    "This model was calibrated without a cohort, so automatic is {value:.2f} for every face.",
                    value=faces.limits.fixed(len(faces)),
                ),
                "margin": tr("Automatic is now {value:.2f}.", value=faces.limits.margin),
            }
            for name, text in now.items():
                self._helps[name].setText(f"{tr(SETTINGS[name].help)} {text}")
