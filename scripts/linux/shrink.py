"""Makes the Linux app smaller. Needs Debian's binutils, gcc, icu-devtools, liblapack3 and patchelf."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

# A wheel carries its own copy of each library, under a name such as libssl-aac218c3.so.3. The app has these from the
# system anyway, for Python, Qt or LAPACK, so the wheels can use them too.
FROM_THE_SYSTEM = (
    *("libssl.so.3", "libcrypto.so.3", "libgfortran.so.5", "libXau.so.6", "libzstd.so.1", "liblzma.so.5"),
    *("libgssapi_krb5.so.2", "libkrb5.so.3", "libk5crypto.so.3", "libkrb5support.so.0", "libcom_err.so.2"),
)
# Qt has its own names for dates, numbers and places. The window needs ICU's data only to sort, as in the file dialog.
USED_ICU_DATA = ("coll/", "cnvalias.icu")


def reference_lapack() -> list[Path]:
    return [next(Path("/usr/lib").glob(f"*/{name}/lib{name}.so.3")) for name in ("lapack", "blas")]


def shrink(internal: Path) -> None:
    _trim_icu_data(*internal.glob("PySide6/Qt/lib/libicudata.so.*"))
    # NumPy's wheel has laid out its libraries in a way that stripping corrupts.
    _run("strip", *(library for library in _libraries(internal) if library.parent.name != "numpy.libs"))
    _share_libraries(internal)
    _remove_unneeded_copies(internal)
    _check_links(internal)


def _trim_icu_data(library: Path) -> None:
    """The library holds nothing but one ICU package, so ICU's own tools can make a smaller one."""
    name = "icudt" + library.suffix.removeprefix(".")
    with tempfile.TemporaryDirectory() as scratch:
        package, unused = Path(scratch, f"{name}l.dat"), Path(scratch, "unused.lst")
        _run("objcopy", "--output-target=binary", "--only-section=.rodata", library, package)
        items = _run("icupkg", "--list", package).split()
        unused.write_text("\n".join(item for item in items if not item.startswith(USED_ICU_DATA)))
        _run("icupkg", "--remove", unused, package)
        _run("genccode", "--assembly", "gcc", "--entrypoint", name, "--destdir", scratch, package)
        _run("gcc", "-shared", "-nostdlib", f"-Wl,-soname,{library.name}", "-o", library, *Path(scratch).glob("*.S"))


def _share_libraries(internal: Path) -> None:
    [pillows_avif] = internal.glob("pillow.libs/libavif-*")
    shared = {name: name for name in FROM_THE_SYSTEM}
    # OpenCV calls its OpenBLAS, of 50 MB, only for large matrices, and we give those to NumPy.
    shared["libopenblasp-r0.so"] = "liblapack.so.3"
    # Pillow's libavif is complete in itself, while OpenCV's needs a codec of 8 MB.
    shared[_plain_name(pillows_avif.name)] = pillows_avif.name
    for library in _libraries(internal):
        for needed in _needed_by(library):
            if (replacement := shared.get(_plain_name(needed), needed)) != needed:
                _run("patchelf", "--replace-needed", needed, replacement, library)


def _plain_name(name: str) -> str:
    """The name without the wheel's hash and the minor version: libxcb-9065bb12.so.1.1.0 gives libxcb.so.1."""
    return re.sub(r"(?:-[0-9a-f]{8})+[.\d]*(\.so(?:\.\d+)?).*", r"\1", name)


def _remove_unneeded_copies(internal: Path) -> None:
    copies = {copy.name: copy for copy in internal.glob("*.libs/*")}
    users = [library for library in _libraries(internal) if library.name not in copies]
    while users:
        users += [copies.pop(name) for name in _needed_by(users.pop()) if name in copies]
    for name, copy in copies.items():
        copy.unlink()
        (internal / name).unlink(missing_ok=True)  # PyInstaller's link to it


def _check_links(internal: Path) -> None:
    """A newer wheel may call a function that the system's library lacks. That must stop the build, and not a user."""
    [python] = internal.glob("libpython*")
    for library in _libraries(internal):
        report = _run("ldd", "--function-relocs", library, LD_LIBRARY_PATH=str(internal), LD_PRELOAD=str(python))
        if missing := [line for line in report.splitlines() if "undefined symbol" in line or "not found" in line]:
            raise SystemExit("\n".join([f"{library} would not load; see FROM_THE_SYSTEM in {__file__}.", *missing]))


def _libraries(internal: Path) -> list[Path]:
    return [path for path in internal.rglob("*.so*") if ".so" in path.suffixes and not path.is_symlink()]


def _needed_by(library: Path) -> list[str]:
    return _run("patchelf", "--print-needed", library).split()


def _run(*command: str | Path, **variables: str) -> str:
    # Debian 12 keeps ICU's tools in /usr/sbin, which is not on an ordinary user's path.
    environment = os.environ | {"PATH": os.environ["PATH"] + ":/usr/sbin"} | variables
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=environment).stdout
