"""Leaves out the Qt plug-ins that the window never uses, before they can bring in GTK, QML and the like."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

USED_PLUGINS = (
    *("platforms/*" + name + ".*" for name in ("windows", "cocoa", "xcb", "wayland*", "offscreen")),
    "platforminputcontexts/*compose*",
    "platforminputcontexts/*ibus*",
    "platformthemes/*xdgdesktopportal*",
    "wayland-decoration-client/*bradient*",
    "wayland-shell-integration/*xdg-shell*",
)

hiddenimports, offered, datas = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in offered if any(map(Path(source).match, USED_PLUGINS))]
