"""Packs each plugin, with this folder's PHP as its `client/`. Takes the folder to write to, and needs only Python."""

import shutil
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

CLIENT = Path(__file__).resolve().parent
ROOT = CLIENT.parent

# Moodle's code checker leaves a library that is declared like this to its own style.
LIBRARIES = """<?xml version="1.0"?>
<libraries>
    <library>
        <location>client</location>
        <name>Retold client</name>
        <description>The client of the Retold service, which the OJS plugin has too.</description>
        <version>{version}</version>
        <license>GPL</license>
        <licenseversion>3.0+</licenseversion>
    </library>
</libraries>
"""


def gather(plugin: Path, scratch: Path) -> Path:
    """Both hosts want one folder, named as the plugin is."""
    folder = scratch / plugin.name / "retold"
    shutil.copytree(plugin, folder, ignore=shutil.ignore_patterns(".*"))
    shutil.copytree(CLIENT / "src", folder / "client" / "src", ignore=shutil.ignore_patterns(".*"))
    shutil.copy(CLIENT / "autoload.php", folder / "client")
    shutil.copy(ROOT / "LICENSE", folder)
    return folder


def pack_moodle(folder: Path, target: Path) -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    (folder / "thirdpartylibs.xml").write_text(LIBRARIES.format(version=version))
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in [folder, *sorted(folder.rglob("*"))]:
            archive.write(path, path.relative_to(folder.parent))


def pack_ojs(folder: Path, target: Path) -> None:
    def ownerless(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    # OJS unpacks with PharData, which cannot read the extended headers of Python's default format.
    with tarfile.open(target, "w:gz", format=tarfile.USTAR_FORMAT) as archive:
        archive.add(folder, folder.name, filter=ownerless)


def main(out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    plugins = [("moodle_plugin", pack_moodle, "plagiarism_retold.zip"), ("ojs_plugin", pack_ojs, "retold-ojs.tar.gz")]
    # Beside the targets, so that each appears whole or not at all.
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        for plugin, pack, name in plugins:
            pack(gather(ROOT / plugin, Path(scratch)), Path(scratch, name))
            print(Path(scratch, name).replace(out / name))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
