"""A PEP 517 backend: CMake builds the extension, and this file packs it with the package.

From the environment, CMAKE_ARGS holds more options for CMake, JOBS is the number of compilers, and
OVERFIT_BUILD_DIR names a build folder to reuse.
"""

import base64
import hashlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION = re.findall(r"^ *VERSION (\S+)$", (ROOT / "CMakeLists.txt").read_text("utf-8"), re.M)[0]
STEM = f"{PROJECT['name']}-{VERSION}"
DIST_INFO = f"{STEM}.dist-info"

SOURCES = ["CHANGELOG.md", "CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml"]
SOURCE_FOLDERS = ["docs", "include", "lib", "proofs", "tests", "tools"]


def wheel_tag() -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    return f"{python}-{python}{sys.abiflags}-{re.sub('[-.]', '_', sysconfig.get_platform())}"


def metadata() -> bytes:
    return (
        "Metadata-Version: 2.2\n"
        f"Name: {PROJECT['name']}\n"
        f"Version: {VERSION}\n"
        f"Summary: {PROJECT['description']}\n"
        f"Requires-Python: {PROJECT['requires-python']}\n"
        "Description-Content-Type: text/markdown\n\n"
    ).encode() + (ROOT / PROJECT["readme"]).read_bytes()


def dist_info() -> dict[str, bytes]:
    wheel = f"Wheel-Version: 1.0\nGenerator: overfit\nRoot-Is-Purelib: false\nTag: {wheel_tag()}\n"
    return {
        f"{DIST_INFO}/METADATA": metadata(),
        f"{DIST_INFO}/WHEEL": wheel.encode(),
        f"{DIST_INFO}/LICENSE": (ROOT / PROJECT["license"]["file"]).read_bytes(),
    }


def build_extension() -> Path:
    if shutil.which("cmake") is None:
        sys.exit("overfit needs CMake and a C++20 compiler: docs/python.md lists the packages")
    # The venv may be gone by the next build, but not the interpreter behind it.
    python = os.path.realpath(sys.executable)
    options = ["-DOVERFIT_BUILD_PYTHON=ON", f"-DPython_EXECUTABLE={python}"]
    folder = Path(os.environ.get("OVERFIT_BUILD_DIR") or ROOT / f"build-{wheel_tag()}")
    if not (folder / "CMakeCache.txt").exists():
        options += ["-DOVERFIT_BUILD_PROGRAM=OFF", "-DOVERFIT_INSTALL=OFF"]
    options += shlex.split(os.environ.get("CMAKE_ARGS", ""))
    jobs = os.environ.get("JOBS") or str(os.cpu_count() or 1)
    for command in (
        ["-S", str(ROOT), "-B", str(folder), *options],
        ["--build", str(folder), "--parallel", jobs, "--target", "overfit_python"],
    ):
        if subprocess.run(["cmake", *command]).returncode != 0:
            sys.exit("the build failed, as shown above: docs/python.md lists the packages it needs")
    return folder / "tools" / "python" / f"_core{sysconfig.get_config_var('EXT_SUFFIX')}"


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: object = None
) -> str:
    Path(metadata_directory, DIST_INFO).mkdir(parents=True, exist_ok=True)
    for name, content in dist_info().items():
        Path(metadata_directory, name).write_bytes(content)
    return DIST_INFO


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    package = ROOT / "tools" / "python" / "overfit"
    paths = [path for path in package.iterdir() if path.suffix in (".py", ".pyi", ".typed")]
    paths = [*sorted(paths), build_extension()]
    files = {f"overfit/{path.name}": path.read_bytes() for path in paths} | dist_info()
    record = "".join(record_line(*file) for file in files.items()) + f"{DIST_INFO}/RECORD,,\n"
    files[f"{DIST_INFO}/RECORD"] = record.encode()

    wheel_name = f"{STEM}-{wheel_tag()}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel_name), "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # Its date is fixed, so equal builds give equal wheels.
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel_name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    def unless_cached(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
        return None if entry.name.endswith("__pycache__") else entry

    sdist_name = f"{STEM}.tar.gz"
    with tarfile.open(Path(sdist_directory, sdist_name), "w:gz") as sdist:
        for name in SOURCES + SOURCE_FOLDERS:
            if (ROOT / name).exists():
                sdist.add(ROOT / name, f"{STEM}/{name}", filter=unless_cached)
        about = tarfile.TarInfo(f"{STEM}/PKG-INFO")
        about.size = len(metadata())
        sdist.addfile(about, io.BytesIO(metadata()))
    return sdist_name
