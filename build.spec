# The desktop app, for the system that builds it: pyinstaller build.spec
import pkgutil
import runpy
import sys
from pathlib import Path

import PySide6

ROOT = Path(SPECPATH)
HELPERS = ROOT / "scripts" / "app"
VERSION = runpy.run_path(ROOT / "kiosk" / "__init__.py")["__version__"]
TITLE, COMMAND = "Face Kiosk", "face-kiosk"
ICON = str(ROOT / "resources" / "icon.png")
USED_QT = {"QtCore", "QtGui", "QtWidgets", "QtPrintSupport"}
EXTRAS = ["torch", "matplotlib", "sklearn", "scipy", "sympy", "threadpoolctl", "psutil"]
# Libraries import these if they are installed, but the app needs none. Readline is also under the GPL.
STRAYS = ["mypy", "pytest", "_pytest", "setuptools", "pip", "pygments", "rich", "babel", "tkinter", "readline"]
STRAYS += ["onnxruntime.quantization", "onnxruntime.tools", "onnx.reference", "numpy.f2py", "pydoc_data"]
# ONNX Runtime's C library duplicates its Python module, and Qt's own translations are never loaded.
UNUSED_FILES = ["libonnxruntime.*", "onnxruntime.dll", "opengl32sw.dll", "translations/qt*.qm"]
# Windows 10 and later have these, and ignore an app's own copies.
UNUSED_FILES += ["ucrtbase.dll", "api-ms-win-*.dll"]
# The window uses one of QtAwesome's icon fonts, materialdesignicons6.
UNUSED_FILES += ["qtawesome/fonts/[!m]*", "qtawesome/fonts/materialdesignicons5*"]
added_libraries = []
if sys.platform == "linux":
    linux = runpy.run_path(ROOT / "scripts" / "linux" / "shrink.py")
    # libmvec is part of the C library, and works only with the version that it came with.
    UNUSED_FILES.append("libmvec.so.*")
    added_libraries = [(str(library), ".") for library in linux["reference_lapack"]()]


def own_modules():
    """Lists every module of ours, because commands are imported by name and PyInstaller would miss them."""
    sources = (ROOT / "kiosk").rglob("[!_]*.py")
    return [".".join(source.relative_to(ROOT).with_suffix("").parts) for source in sources]


def unused_qt():
    names = {module.name for module in pkgutil.iter_modules(PySide6.__path__)} - USED_QT
    return [f"PySide6.{name}" for name in sorted(names) if name.startswith("Qt")]


def used(files):
    """A link goes with the file that it points to."""
    names = (source if kind == "SYMLINK" else name for name, source, kind in files)
    return [entry for entry, name in zip(files, names) if not any(map(Path(name).match, UNUSED_FILES))]


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")[:3]), 0)
    texts = {"ProductName": TITLE, "FileDescription": TITLE, "ProductVersion": VERSION, "FileVersion": VERSION}
    table = info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])
    english = info.VarStruct("Translation", [0x0409, 1200])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), info.VarFileInfo([english])]
    )


analysis = Analysis(
    [str(HELPERS / "launch.py")],
    pathex=[str(ROOT)],
    binaries=added_libraries,
    datas=[(str(ROOT / folder), f"kiosk/{folder}") for folder in ("resources", "models")],
    hiddenimports=[*own_modules(), "tzdata"],
    hookspath=[str(HELPERS / "hooks")],
    excludes=EXTRAS + STRAYS + unused_qt(),
)
contents = used(analysis.binaries + analysis.datas)
gather_licences = runpy.run_path(HELPERS / "licences.py")["gather_licences"]
sources = [Path(source) for _, source, kind in contents + analysis.pure + analysis.scripts if kind != "SYMLINK"]
for name, source in gather_licences(sources).items():
    contents.append((f"licences/{name}", str(source), "DATA"))
modules = PYZ(analysis.pure)


def program(name, **options):
    # A service may start with no locale, and a frozen Python would then read file names and arguments as ASCII.
    utf8 = [("X utf8", None, "OPTION")]
    return EXE(modules, analysis.scripts, utf8, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    # A Windows program either opens a console or cannot print to one, so there is one of each.
    branding = {"icon": ICON, "version": windows_version()}
    programs = [program(TITLE, console=False, **branding), program(COMMAND, console=True, **branding)]
else:
    programs = [program(COMMAND, console=sys.platform != "darwin")]
folder = COLLECT(*programs, contents, name=COMMAND, upx=False)

if sys.platform == "linux":
    linux["shrink"](Path(folder.name) / "_internal")
elif sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier="app.face-kiosk",
        info_plist={
            "CFBundleVersion": VERSION,
            "NSCameraUsageDescription": "Face Kiosk uses the camera to enroll and recognise people.",
            "NSLocalNetworkUsageDescription": "Face Kiosk reaches the cameras and servers that you set up.",
        },
    )
